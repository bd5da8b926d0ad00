import * as eg from 'everygrad';
import { show, train } from './train.js';

const inWorker = () =>
  new Promise((onmessage, onerror) => {
    Object.assign(new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }), { onmessage, onerror });
  });

show(location.hash === '#worker' ? inWorker().then(({ data }) => data) : train(eg, ['cpu', 'webgpu']));
