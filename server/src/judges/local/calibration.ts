export type Calibration = Record<string, number>;
export const CALIBRATION: Calibration = {};
