// projsim for JavaScript. docs/how-to/javascript.md is the guide.
import { readText } from "./codecs.js";
import { c } from "./wasm.js";

export { type ErrorCode, ProjsimError } from "./error.js";
export { handleOf, Simulation } from "./simulation.js";
export type * from "./types.js";

export const version: string = readText(c.projsim_version());
/** Builds with the same behaviour revision give identical results. */
export const behaviourRevision: number = c.projsim_behaviour_revision();
