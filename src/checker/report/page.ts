// The page is readable without this script, which adds switching storeys, zooming and selecting a finding.

const greatestZoom = 8;

function all(within: ParentNode, selector: string): HTMLElement[] {
  return Array.from(within.querySelectorAll<HTMLElement>(selector));
}

function first(within: ParentNode, selector: string): HTMLElement | null {
  return within.querySelector<HTMLElement>(selector);
}

function showView(map: HTMLElement, view: number): void {
  for (const picture of all(map, 'img')) picture.hidden = Number(picture.dataset.view) !== view;
  for (const button of all(map, 'button[data-view]')) {
    button.setAttribute('aria-pressed', String(Number(button.dataset.view) === view));
  }
  for (const thing of all(map, '[data-last]')) {
    thing.classList.toggle('elsewhere', view < Number(thing.dataset.first) || view > Number(thing.dataset.last));
  }
}

// The point is given as fractions of the map's width and height.
function centerOn(map: HTMLElement, x: number, y: number): void {
  const frame = first(map, '.window');
  frame?.scrollTo(x * frame.scrollWidth - frame.clientWidth / 2, y * frame.scrollHeight - frame.clientHeight / 2);
}

function centerOnThing(map: HTMLElement, thing: HTMLElement, offset = 0): void {
  centerOn(map, parseFloat(thing.style.left) / 100 + offset, parseFloat(thing.style.top) / 100 + offset);
}

function zoom(map: HTMLElement, factor: number): void {
  const frame = first(map, '.window');
  if (!frame) return;
  const x = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
  const y = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
  const size = (Number(map.style.getPropertyValue('--zoom')) || 1) * factor;
  map.style.setProperty('--zoom', String(size));
  for (const button of all(map, '[data-zoom]')) {
    const next = size * Number(button.dataset.zoom);
    button.toggleAttribute('disabled', next < 1 || next > (first(map, '.close-up') ? 4 * greatestZoom : greatestZoom));
  }
  const marker = first(map, '.marker.chosen');
  if (marker) centerOnThing(map, marker);
  else centerOn(map, x, y);
}

function showCloseUp(map: HTMLElement, size: number): void {
  map.style.setProperty('--zoom', String(size));
  zoom(map, 1);
  const closeUp = first(map, '.close-up');
  if (closeUp) centerOnThing(map, closeUp, 0.5 / size);
}

function choose(chosen: HTMLElement): void {
  const section = chosen.closest('section');
  if (!section) return;
  for (const thing of all(section, '[data-finding]')) {
    thing.classList.toggle('chosen', thing.dataset.finding === chosen.dataset.finding);
  }
  const map = first(section, '.map');
  const marker = first(section, '.marker.chosen');
  if (!map || !marker) return;
  showView(map, Number(marker.dataset.first));
  centerOnThing(map, marker);
}

function press(map: HTMLElement, button: HTMLElement): void {
  if (button.dataset.zoom) zoom(map, Number(button.dataset.zoom));
  else if (button.dataset.closeUp) showCloseUp(map, Number(button.dataset.closeUp));
  else showView(map, Number(button.dataset.view));
}

document.body.classList.add('scripted');

document.addEventListener('click', ({ target }) => {
  if (!(target instanceof Element)) return;
  const map = target.closest<HTMLElement>('.map');
  const button = target.closest('button');
  const thing = target.closest<HTMLElement>('[data-finding]');
  if (map && button) press(map, button);
  else if (thing) choose(thing);
});

// On a wide screen the map is in view already, and following the link would scroll the finding away.
for (const link of all(document, 'a.show')) {
  link.addEventListener('click', (event) => {
    event.preventDefault();
    link.closest('section')?.querySelector('.map')?.scrollIntoView({ block: 'nearest' });
  });
}

for (const map of all(document, '.map')) {
  showView(map, Number(map.dataset.view));
  zoom(map, 1);
}
const linked = document.getElementById(location.hash.slice(1));
if (linked?.dataset.finding) choose(linked);
