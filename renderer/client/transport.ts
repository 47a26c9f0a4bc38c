import { PULSE_MS } from '#shared/api/doors';
import { secretIn } from '#shared/api/link';
import type { Notice, Reply, Transport } from '#shared/api/protocol';
import { debounce, delay } from 'es-toolkit';
import { fromUint8Array } from 'js-base64';

const RECONNECT_MS = 1000;
const MISSED_PULSES = 3;

const bridge = (window as { halfpoint?: Transport }).halfpoint;

/** The secret leaves the address bar but lasts through a reload. A closed tab forgets it. */
function keptFragment(): string {
  if (location.hash) sessionStorage.setItem('secret', location.hash);
  history.replaceState(null, '', location.pathname);
  addEventListener('hashchange', () => location.reload());
  return sessionStorage.getItem('secret') ?? '';
}

const fragment = bridge ? '' : keptFragment();

/** Whether this page came by an invitation link, to a project on another machine. */
export const isGuest = !!secretIn(fragment);

const OFFLINE = {
  code: 'offline',
  message: isGuest
    ? 'There is no connection to the team’s server.'
    : 'Halfpoint is not answering. Check that it is still running.',
} as const;

/** What is not one of our replies, such as a proxy's error page, means that we were not reached. */
async function replyIn(response: Response): Promise<Reply> {
  const reply = await response.json();
  return response.ok || reply.error?.code ? reply : { error: OFFLINE };
}

function overHttp(): Transport {
  const headers = { authorization: `Bearer ${secretIn(fragment) ?? fragment.slice(1)}` };
  let [stream, calls] = [new AbortController(), new AbortController()];

  /** A network that goes silent ends nothing by itself, and calls would wait for minutes. */
  function giveUp(): void {
    if (!isGuest) return;
    stream.abort();
    calls.abort();
    calls = new AbortController();
  }
  const expectMore = debounce(giveUp, PULSE_MS * MISSED_PULSES);
  addEventListener('offline', giveUp);

  /** Passes notices on until the connection ends; resolves with a refusal if there was one. */
  async function follow(listener: (notice: Notice) => void): Promise<Reply | undefined> {
    stream = new AbortController();
    expectMore();
    const response = await fetch('api/notices', { headers, signal: stream.signal });
    if (!response.ok) return replyIn(response);
    const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
    let rest = '';
    for (let part; !(part = await reader.read()).done;) {
      expectMore();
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
        const request = { method: 'POST', headers, body, signal: calls.signal };
        const response = await fetch('api/call', request);
        return await replyIn(response).catch((error) => {
          if (response.status !== 413) throw error;
          const message = 'That is more than the server’s proxy lets through. Send less at a time.';
          return { error: { code: 'invalid', message } };
        });
      } catch {
        // Listening anew tells whether the connection is lost, and refreshes the page if it is not.
        stream.abort();
        return { error: OFFLINE };
      }
    },
    async listen(listener) {
      for (;;) {
        const refusal = await follow(listener).catch(() => undefined);
        listener({ type: 'lost', ...(refusal && 'error' in refusal ? refusal.error : OFFLINE) });
        // At random, so that a whole team does not come back in the same moment.
        await delay(RECONNECT_MS * (1 + Math.random()));
      }
    },
  };
}

/** The desktop app's preload provides one; a browser talks to a server. */
export const transport: Transport = bridge ?? overHttp();
