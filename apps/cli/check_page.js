// The page can be read without this. It adds the storeys, the zoom and the choice of a finding.
'use strict';
document.body.classList.add('scripted');

const greatestZoom = 8;

function showView(map, view) {
  for (const picture of map.querySelectorAll('img')) picture.hidden = Number(picture.dataset.view) !== view;
  for (const button of map.querySelectorAll('button[data-view]')) {
    button.setAttribute('aria-pressed', Number(button.dataset.view) === view);
  }
  for (const thing of map.querySelectorAll('[data-last]')) {
    thing.classList.toggle('elsewhere', view < Number(thing.dataset.first) || view > Number(thing.dataset.last));
  }
}

// The point is given as shares of the sheet's width and height.
function centerOn(map, x, y) {
  const frame = map.querySelector('.window');
  frame.scrollTo(x * frame.scrollWidth - frame.clientWidth / 2, y * frame.scrollHeight - frame.clientHeight / 2);
}

function centerOnMarker(map, marker) {
  centerOn(map, parseFloat(marker.style.left) / 100, parseFloat(marker.style.top) / 100);
}

function zoom(map, factor) {
  const frame = map.querySelector('.window');
  const x = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
  const y = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
  const size = (Number(map.style.getPropertyValue('--zoom')) || 1) * factor;
  map.style.setProperty('--zoom', size);
  for (const button of map.querySelectorAll('[data-zoom]')) {
    const next = size * button.dataset.zoom;
    button.disabled = next < 1 || next > (map.querySelector('.close-up') ? 4 * greatestZoom : greatestZoom);
  }
  const marker = map.querySelector('.marker.chosen');
  if (marker) centerOnMarker(map, marker);
  else centerOn(map, x, y);
}

function showCloseUp(map, size) {
  map.style.setProperty('--zoom', size);
  zoom(map, 1);
  const {left, top} = map.querySelector('.close-up').style;
  centerOn(map, parseFloat(left) / 100 + 0.5 / size, parseFloat(top) / 100 + 0.5 / size);
}

function choose(section, finding) {
  for (const thing of section.querySelectorAll('[data-finding]')) {
    thing.classList.toggle('chosen', thing.dataset.finding === finding);
  }
  const map = section.querySelector('.map');
  const marker = map.querySelector('.marker.chosen');
  if (!marker) return;
  showView(map, Number(marker.dataset.first));
  centerOnMarker(map, marker);
}

document.addEventListener('click', ({target}) => {
  const map = target.closest('.map');
  const button = target.closest('button');
  const thing = target.closest('[data-finding]');
  if (button?.dataset.zoom) zoom(map, Number(button.dataset.zoom));
  else if (button?.dataset.closeUp) showCloseUp(map, Number(button.dataset.closeUp));
  else if (button) showView(map, Number(button.dataset.view));
  else if (thing) choose(thing.closest('section'), thing.dataset.finding);
});

// On a wide screen the map is in view already, and following the link would scroll the finding away.
for (const link of document.querySelectorAll('a.show')) {
  link.addEventListener('click', event => {
    event.preventDefault();
    link.closest('section').querySelector('.map').scrollIntoView({block: 'nearest'});
  });
}

for (const map of document.querySelectorAll('.map')) {
  showView(map, Number(map.dataset.view));
  zoom(map, 1);
}
const linked = document.getElementById(location.hash.slice(1));
if (linked?.dataset.finding) choose(linked.closest('section'), linked.dataset.finding);
