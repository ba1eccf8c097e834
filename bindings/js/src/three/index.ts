// `surefoot/three`. It uses only what `surefoot` exports.

export type { Actor, ActorOptions } from './actor.js';
export type { Attachment } from './attachment.js';
export type { CameraRig } from './camera-rig.js';
export type { Controls, ControlsOptions, KeyBindings } from './controls.js';
export type { DebugView, DebugViewOptions } from './debug-view.js';
export type {
  AttachedSensor,
  AttachedSensorOptions,
  AttachedSolid,
  AttachedSolidOptions,
  SensorContact,
} from './scenery.js';
export { Simulation, type SimulationOptions } from './simulation.js';
