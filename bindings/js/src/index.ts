export type { Body, Contact, Ground, Leg, Stop, Wall } from './body.js';
export { Camera, type CameraOptions, type CameraTarget, type View } from './camera.js';
export { Character, type CharacterEvent, type CharacterOptions, type Placement } from './character.js';
export type { Collider, ColliderOptions, Surface, VolumeKind } from './collider.js';
export {
  DebugDrawing,
  type DebugDrawingOptions,
  type DebugKind,
  type DebugScene,
  type DebugVertices,
  colorOf,
  debugKinds,
} from './debug-drawing.js';
export { type ErrorCode, type ErrorReason, SurefootError } from './errors.js';
export type { EventType } from './events.js';
export type { LoadOptions } from './files.js';
export type { Filter } from './filter.js';
export { Game, type GameEvent, type GameObject, type GameOptions, type Hash, type Pose } from './game.js';
export type { Input } from './input.js';
export { Mesh, type MeshBuffers, type MeshMaterials, type ModelTrigger } from './mesh.js';
export type { Button, ModeRequest, ModeTick, VolumeBox } from './mode-tick.js';
export type { Mode } from './modes.js';
export { init, version } from './module.js';
export type { DriveRequest, TimedMove } from './requests.js';
export type { Resource } from './resource.js';
export { type Sensor, type SensorHit, type SensorOptions, Sensors } from './sensors.js';
export type { CameraSettings, CharacterSettings } from './settings.js';
export type { ArcShape, BoxShape, CapsuleShape, QueryShape, SensorShape, Shape, SphereShape } from './shapes.js';
export { Snapshot } from './snapshot.js';
export type { Hit, Solids } from './solids.js';
export { type Grid, type Stroke, Terrain } from './terrain.js';
export type { SceneNode } from './object3d.js';
export type { Capsule, Movement, Rotation, Transform, Triangle, Vec3 } from './values.js';
export { type SensorEvent, Watcher } from './watcher.js';
export { type Object3DOptions, World } from './world.js';
