import type { Notice, Transport } from '#shared/api/protocol';
import { delay } from 'es-toolkit';
import { fromUint8Array } from 'js-base64';

const RECONNECT_MS = 2000;
const OFFLINE = 'Halfpoint is not answering. Check that it is still running.';

function overHttp(): Transport {
  // The secret leaves the address bar, and so the history, but lasts through a reload.
  if (location.hash) sessionStorage.setItem('secret', location.hash.slice(1));
  history.replaceState(null, '', location.pathname);
  addEventListener('hashchange', () => location.reload());
  const headers = { authorization: `Bearer ${sessionStorage.getItem('secret')}` };

  async function follow(listener: (notice: Notice) => void): Promise<void> {
    const response = await fetch('api/notices', { headers });
    if (!response.ok) return;
    const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
    let rest = '';
    for (let part; !(part = await reader.read()).done;) {
      const lines = (rest + part.value).split('\n');
      rest = lines.pop()!;
      for (const line of lines) listener(JSON.parse(line));
    }
  }

  return {
    async call(call) {
      const body = JSON.stringify(call, (_, value) =>
        value instanceof Uint8Array ? fromUint8Array(value) : value,
      );
      try {
        return await (await fetch('api/call', { method: 'POST', headers, body })).json();
      } catch {
        return { error: { code: 'offline', message: OFFLINE } };
      }
    },
    async listen(listener) {
      for (;;) {
        await follow(listener).catch(() => {});
        await delay(RECONNECT_MS);
      }
    },
  };
}

/** The desktop app's preload provides one; a browser talks to `serve`. */
export const transport: Transport = (window as { halfpoint?: Transport }).halfpoint ?? overHttp();
