import initJolt from 'jolt-physics';

import { type Runner, body, dt } from './runner.js';
import type { Scene } from './scenes.js';

type Jolt = Awaited<ReturnType<typeof initJolt>>;

const [still, moving] = [0, 1];

function systemIn(J: Jolt) {
  const pairs = new J.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(still, moving);
  const layers = new J.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [still, moving]) layers.MapObjectToBroadPhaseLayer(layer, new J.BroadPhaseLayer(layer));
  const settings = new J.JoltSettings();
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new J.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2);
  return new J.JoltInterface(settings);
}

function meshIn(J: Jolt, { coordinates, indices }: Scene) {
  const [vertices, vertex] = [new J.VertexList(), new J.Float3(0, 0, 0)];
  for (let at = 0; at < coordinates.length; at += 3) {
    [vertex.x, vertex.y, vertex.z] = coordinates.subarray(at, at + 3);
    vertices.push_back(vertex);
  }
  const [triangles, triangle] = [new J.IndexedTriangleList(), new J.IndexedTriangle(0, 0, 0, 0)];
  for (let at = 0; at < indices.length; at += 3) {
    for (let corner = 0; corner < 3; corner++) triangle.set_mIdx(corner, indices[at + corner]);
    triangles.push_back(triangle);
  }
  const settings = new J.MeshShapeSettings(vertices, triangles, new J.PhysicsMaterialList());
  [vertices, triangles].forEach((list) => J.destroy(list));
  const result = settings.Create();
  if (!result.IsValid()) throw new Error(`Jolt refused the mesh: ${result.GetError().c_str()}`);
  return result.Get();
}

// Each runner has a module of its own, whose whole memory the garbage collector takes back.
export async function joltRunner(scene: Scene): Promise<Runner> {
  const J = await initJolt();
  const jolt = systemIn(J);
  const system = jolt.GetPhysicsSystem();
  const unturned = new J.Quat(0, 0, 0, 1);
  const add = (shape: InstanceType<Jolt['Shape']>, x: number, y: number, z: number): void => {
    const settings = new J.BodyCreationSettings(shape, new J.RVec3(x, y, z), unturned, J.EMotionType_Static, still);
    system.GetBodyInterface().CreateAndAddBody(settings, J.EActivation_DontActivate);
  };
  add(meshIn(J, scene), 0, 0, 0);
  for (const { center, size } of scene.boxes) {
    add(new J.BoxShape(new J.Vec3(size.x / 2, size.y / 2, size.z / 2), 0.05), center.x, center.y, center.z);
  }
  system.OptimizeBroadPhase();

  const settings = new J.CharacterVirtualSettings();
  settings.mShape = new J.CapsuleShape(body.height / 2 - body.radius, body.radius);
  settings.mShapeOffset = new J.Vec3(0, body.height / 2, 0);
  settings.mMaxSlopeAngle = (body.maxSlope * Math.PI) / 180;
  settings.mSupportingVolume = new J.Plane(new J.Vec3(0, 1, 0), -body.radius);
  const characters = scene.starts.map(({ x, y, z }) => ({
    virtual: new J.CharacterVirtual(settings, new J.RVec3(x, y, z), unturned, system),
    fall: 0,
  }));
  const update = new J.ExtendedUpdateSettings();
  update.mWalkStairsStepUp = new J.Vec3(0, body.stepHeight, 0);
  update.mStickToFloorStepDown = new J.Vec3(0, -body.stepHeight, 0);
  const broad = new J.DefaultBroadPhaseLayerFilter(jolt.GetObjectVsBroadPhaseLayerFilter(), moving);
  const narrow = new J.DefaultObjectLayerFilter(jolt.GetObjectLayerPairFilter(), moving);
  const [bodies, shapes, allocator] = [new J.BodyFilter(), new J.ShapeFilter(), jolt.GetTempAllocator()];
  const [gravity, velocity] = [new J.Vec3(0, -body.gravity, 0), new J.Vec3(0, 0, 0)];
  return {
    step(index, direction, position) {
      const character = characters[index];
      const { virtual } = character;
      character.fall = (virtual.GetGroundState() === J.EGroundState_OnGround ? 0 : character.fall) + body.gravity * dt;
      velocity.Set(direction.x * body.runSpeed, -character.fall, direction.z * body.runSpeed);
      virtual.SetLinearVelocity(velocity);
      virtual.ExtendedUpdate(dt, gravity, update, broad, narrow, bodies, shapes, allocator);
      const now = virtual.GetPosition();
      position.x = now.GetX();
      position.y = now.GetY();
      position.z = now.GetZ();
    },
    dispose: () => undefined,
  };
}
