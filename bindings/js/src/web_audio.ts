// Decodes sound with Web Audio. Only a page has that, so a Web Worker asks its page through a port.
import type { Platform } from './platform.js';

type Decoded = Awaited<ReturnType<Platform['decodeSound']>>;

let page: MessagePort | undefined;

async function decodeHere(file: Uint8Array, rate: number): Promise<Decoded> {
  if (!globalThis.OfflineAudioContext) {
    throw new Error('a Web Worker has no Web Audio; give `io.useWebAudio` a port from `io.shareWebAudio` in its page');
  }
  const sound = await new OfflineAudioContext(1, 1, rate).decodeAudioData(file.slice().buffer).catch(() => {
    throw new Error('it is not a sound file that this browser can read');
  });
  return { channels: Array.from({ length: sound.numberOfChannels }, (_, i) => sound.getChannelData(i)), rate };
}

export const decodeSound: Platform['decodeSound'] = (file, rate) =>
  new Promise((resolve, reject) => {
    if (!page) return resolve(decodeHere(file, rate));
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<Decoded | string>) => {
      port1.close();
      if (typeof data === 'string') reject(new Error(data));
      else resolve(data);
    };
    page.postMessage({ file, rate }, [port2]);
  });

/** In a page: returns a port through which a Web Worker can decode sound. Transfer it to the worker. */
export function shareWebAudio(): MessagePort {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = async ({ data: { file, rate }, ports: [reply] }) =>
    reply?.postMessage(await decodeHere(file, rate).catch((error: Error) => error.message));
  return port2;
}

/** In a Web Worker: makes `decodeAudio` and `readAudio` use a port from `shareWebAudio`. */
export function useWebAudio(port: MessagePort): void {
  page = port;
}
