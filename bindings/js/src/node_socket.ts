// WebSockets that trust one certificate. Node's own WebSocket has no way to do that, so the package carries `ws`.
import type { TLSSocket } from 'node:tls';
import { WebSocket as NodeSocket } from 'ws';

export function pinnedSockets(fingerprint: string, onMismatch: () => void): (address: URL) => WebSocket {
  return (address) => {
    // The fingerprint takes the place of an authority. The token is sent only once the socket has opened.
    const socket = new NodeSocket(address, { rejectUnauthorized: false });
    socket.on('upgrade', (response) => {
      const shown = (response.socket as TLSSocket).getPeerX509Certificate()?.fingerprint256;
      if (shown?.replaceAll(':', '').toLowerCase() === fingerprint) return;
      onMismatch();
      socket.terminate();
    });
    // Without a listener, an error after the caller has let go of the socket would end the process.
    socket.on('error', () => {});
    return socket as unknown as WebSocket;
  };
}
