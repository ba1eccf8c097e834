const held = new Set<string>();
/** A tap between two ticks still counts for one. */
const tapped = new Set<string>();

/** Degrees that the pointer has dragged the view since they were last cleared. */
export const look = { yaw: 0, pitch: 0 };

export const isDown = (...keys: string[]): boolean => keys.some((key) => held.has(key) || tapped.has(key));
export const endTick = (): void => tapped.clear();

addEventListener('keydown', ({ code }) => [held, tapped].forEach((keys) => keys.add(code)));
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());
addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
  if (buttons === 0) return;
  look.yaw -= movementX / 4;
  look.pitch += movementY / 4;
});
