export type * from './engine/api';
export { actionSchema, type Action, type ActionFix, type EditFix, type FileEdit, type Fix } from './engine/fix';
export type * from './engine/report';
export { JUDGE_NAMES, settingsSchema, type JudgeName, type Settings, type SettingsInput } from './engine/settings';
export { UserError } from './engine/user-error';
