// Lets the user try the model on a new row, prompt, photo or recording, also from the camera and the microphone.
import { element, make, show } from './dom.js';

/** @import { Sample } from './jobs.js' */
/** @import { DataKind } from './models.js' */

const video = /** @type {HTMLVideoElement} */ (element('viewfinder'));
const file = /** @type {HTMLInputElement} */ (element('try-file'));
const prompt = /** @type {HTMLTextAreaElement} */ (element('try-prompt'));

/** @type {DataKind | undefined} */
let kind;
/** @type {(sample: Sample) => void} */
let onSample = () => {};
/** @type {{ stream: MediaStream, finish(): Promise<Blob | null> } | undefined} */
let capture;

function endCapture() {
  for (const track of capture?.stream.getTracks() ?? []) track.stop();
  capture = undefined;
  video.hidden = true;
  show('capture', kind === 'audio' ? 'Record' : 'Use the camera');
}

/** Shows the controls for a kind of data, or none. @type {(next?: DataKind, columns?: string[], row?: string[]) => void} */
export function drawTry(next, columns = [], row = []) {
  kind = next;
  const takesFile = kind === 'images' || kind === 'audio';
  endCapture();
  element('try').hidden = !kind;
  element('try-media').hidden = !takesFile;
  element('try-form').hidden = takesFile;
  element('try-prompt-label').hidden = kind === 'table';
  file.accept = kind === 'audio' ? 'audio/*' : 'image/*';
  show('try-file-name', kind === 'audio' ? 'Choose a recording' : 'Choose a photo');
  const field = (/** @type {string} */ column, /** @type {number} */ i) =>
    make('label', [column, Object.assign(document.createElement('input'), { value: row[i] ?? '' })]);
  element('try-row').replaceChildren(...columns.map(field));
  show('answer', '');
}

function submit(/** @type {Sample} */ sample) {
  show('answer', 'Thinking…');
  onSample(sample);
}

/** @type {(stream: MediaStream) => Promise<() => Promise<Blob | null>>} Starts, and returns a function that ends. */
async function film(stream) {
  Object.assign(video, { srcObject: stream, hidden: false });
  await video.play();
  show('capture', 'Take the photo');
  return () => {
    const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight);
    canvas.getContext('2d')?.drawImage(video, 0, 0);
    return canvas.convertToBlob();
  };
}

/** @type {typeof film} */
async function record(stream) {
  const recorder = new MediaRecorder(stream);
  recorder.start();
  show('capture', 'Stop recording');
  return () =>
    new Promise((resolve) => {
      recorder.ondataavailable = ({ data }) => resolve(data);
      recorder.stop();
    });
}

let isSwitching = false;

async function toggleCapture() {
  if (capture) {
    const sample = await capture.finish().finally(endCapture);
    return sample && submit(sample);
  }
  if (!navigator.mediaDevices) throw new Error('a browser offers it only over HTTPS, or on localhost');
  const wanted = kind;
  const stream = await navigator.mediaDevices.getUserMedia(
    kind === 'audio' ? { audio: true } : { video: { facingMode: 'environment' } },
  );
  capture = { stream, finish: async () => null };
  // The run may have been closed while the browser asked for permission.
  if (kind !== wanted) return endCapture();
  capture.finish = await (kind === 'audio' ? record : film)(stream);
}

export function onTry(/** @type {typeof onSample} */ handle) {
  onSample = handle;
}

element('capture').addEventListener('click', async () => {
  if (isSwitching) return;
  isSwitching = true;
  await toggleCapture().catch((error) => {
    endCapture();
    show('answer', `The ${kind === 'audio' ? 'microphone' : 'camera'} cannot be used: ${error.message}`, true);
  });
  isSwitching = false;
});
file.addEventListener('change', () => {
  if (file.files?.[0]) submit(file.files[0]);
  file.value = '';
});
element('try-form').addEventListener('submit', (event) => {
  event.preventDefault();
  submit(kind === 'table' ? [...element('try-row').querySelectorAll('input')].map(({ value }) => value) : prompt.value);
});
