/** Someone who calls a team server by an invitation link, and checks its certificate by the link. */
import { parseLink } from '#shared/api/link';
import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { createInterface } from 'node:readline';
import type { TLSSocket } from 'node:tls';

export function guestOf(link: string, { url = parseLink(link).url } = {}) {
  const { secret, fingerprint } = parseLink(link);
  const agent = new Agent({ keepAlive: true, rejectUnauthorized: false, maxCachedSessions: 0 });
  const headers = { authorization: `Bearer ${secret}` };
  const checked = new WeakSet<TLSSocket>();

  function isNamedServer(socket: TLSSocket) {
    const shown = () => socket.getPeerCertificate().fingerprint256.replaceAll(':', '');
    if (!checked.has(socket) && shown().toLowerCase() === fingerprint) checked.add(socket);
    return checked.has(socket);
  }

  const send = (path: string, body?: string, more = {}) =>
    new Promise<IncomingMessage>((resolve, reject) => {
      const method = body === undefined ? 'GET' : 'POST';
      request(url + path, { method, headers: { ...headers, ...more }, agent }, (response) =>
        isNamedServer(response.socket as TLSSocket)
          ? resolve(response)
          : reject(new Error('Not the certificate that the link names.')),
      )
        .on('error', reject)
        .end(body);
    });

  async function post(body: string, more = {}): Promise<any> {
    const response = await send('api/call', body, more);
    const text = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode, ...JSON.parse(text) };
  }

  async function call(method: string, input: object = {}, claims: object = {}): Promise<any> {
    const { value, error } = await post(JSON.stringify({ method, input, ...claims }));
    if (error) throw Object.assign(new Error(error.message), error);
    return value;
  }

  /** `ended` resolves when the connection does. */
  async function listen(onNotice: (notice: any) => void = () => {}) {
    const response = await send('api/notices');
    const notices: any[] = [];
    createInterface(response)
      .on('error', () => {})
      .on('line', (line) => onNotice(notices[notices.push(JSON.parse(line)) - 1]));
    const ended = new Promise((resolve) => response.on('close', resolve));
    return { status: response.statusCode, notices, ended };
  }

  return { link, post, call, listen, close: () => agent.destroy() };
}

export type GuestClient = ReturnType<typeof guestOf>;
