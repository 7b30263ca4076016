import { defineConfig } from 'vitest/config';

// Vitest's reporter calls these when a test fails, and Node 20 lacks them.
Map.groupBy ??= (items, keyOf) => {
  const groups = new Map();
  [...items].forEach((item, index) => {
    const key = keyOf(item, index);
    groups.set(key, [...(groups.get(key) ?? []), item]);
  });
  return groups;
};
Object.groupBy ??= (items, keyOf) => Object.fromEntries(Map.groupBy(items, keyOf));

const VSCODE = ['test/vscode/**/*.test.ts'];
const HEAVY = ['test/**/*.heavy.test.ts'];

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000 } },
    env: { ORT_DISABLE_TELEMETRY: '1' },
    projects: [
      {
        extends: true,
        test: { name: 'quick', include: ['test/**/*.test.ts'], exclude: [...VSCODE, ...HEAVY], maxWorkers: 2 },
      },
      oneAtATime('heavy', HEAVY, 1),
      oneAtATime('vscode', VSCODE, 2),
    ],
  },
});

/** For tests that want the whole machine, and whose first run may have to download the models. */
function oneAtATime(name: string, include: string[], groupOrder: number) {
  const timeouts = { testTimeout: 900_000, hookTimeout: 1_800_000 };
  return { extends: true as const, test: { name, include, maxWorkers: 1, sequence: { groupOrder }, ...timeouts } };
}
