/** Sharing the open project with a team on other machines. */
import { isLoopback } from '#core/loopback';
import { readJson, writeJson } from '#core/storage/durableFile';
import type { Workspace } from '#core/workspace';
import { TEAM_PORT, type Network } from '#shared/api/sharing';
import { UserError } from '#shared/domain/errors';
import { getRequestListener } from '@hono/node-server';
import { sortBy } from 'es-toolkit';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { Audience } from './audience';
import { fingerprintOf, isSelfSigned, keptCredentials, ownCredentials } from './certificate';
import { hangUp, listen, LOOPBACK } from './http';
import { teamRoutes } from './teamRoutes';

const MAX_CONNECTIONS = 5000;
/** Longer than a proxy keeps an idle connection, and than most pauses between a reader's keys. */
const KEEP_ALIVE_MS = 125_000;
const EVERY_ADDRESS = ['0.0.0.0', '::'];

export interface ShareOptions {
  host: string;
  port: number;
  /** The address for links, where it is not the one listened on. */
  url?: string;
  cert?: string;
  key?: string;
  /** Plain HTTP to a proxy that serves `url` over HTTPS. */
  behindProxy?: boolean;
  /** Lets that proxy be on another machine. */
  allowClearText?: boolean;
}

function networks(): Network[] {
  const found = Object.entries(networkInterfaces()).flatMap(([name, addresses = []]) =>
    addresses
      .filter(({ family, internal }) => family === 'IPv4' && !internal)
      .map(({ address }) => ({ host: address, name })),
  );
  const isVirtual = ({ name }: Network) =>
    /^(docker|br-|veth|virbr|vmnet|vmware|vbox|virtual|utun)/i.test(name);
  return [
    ...sortBy(found, [(network) => +isVirtual(network)]),
    { host: LOOPBACK, name: 'only this computer, to try it out' },
  ];
}

const lastChoicePath = ({ host }: Workspace) => join(host.settingsFolder!, 'sharing.json');

export async function choices(workspace: Workspace) {
  const last = await readJson<ShareOptions>(lastChoicePath(workspace)).catch(() => undefined);
  return {
    networks: sortBy(networks(), [({ host }) => +(host !== last?.host || host === LOOPBACK)]),
    port: last?.port ?? TEAM_PORT,
  };
}

function publicUrl(text: string): URL {
  try {
    const { protocol, origin, pathname } = new URL(text);
    if (protocol === 'https:') return new URL(origin + pathname.replace(/\/?$/, '/'));
  } catch {
    // Refused below, like any other address that is not HTTPS.
  }
  throw new UserError(`Give the team’s address as https://NAME, not “${text}”.`);
}

export function checkOptions({ host, url, cert, key, behindProxy, allowClearText }: ShareOptions) {
  if (!host.trim()) throw new UserError('Give the address of this machine to share on.');
  if (!cert !== !key) throw new UserError('Give --cert and --key together.');
  if (!behindProxy) return;
  if (!url) throw new UserError('Give the proxy’s address with --url https://NAME.');
  if (cert) throw new UserError('Behind a proxy, the proxy has the certificate. Leave out --cert.');
  if (!isLoopback(host) && !allowClearText)
    throw new UserError(
      `Essays would cross the network in clear text between the proxy and ${host}. Use --host ${LOOPBACK}, or have the proxy speak HTTPS and leave out --behind-proxy, or add --allow-clear-text if that network is yours alone.`,
    );
}

export async function share(workspace: Workspace, options: ShareOptions): Promise<void> {
  checkOptions(options);
  const { project } = workspace;
  if (!project) throw new UserError('Open the project that you want to share.', 'conflict');
  if (workspace.sharing) throw new UserError('This project is already being shared.', 'conflict');
  const { host, cert, key, behindProxy } = options;
  const url = options.url === undefined ? undefined : publicUrl(options.url);
  const name = EVERY_ADDRESS.includes(host) ? networks()[0].host : host;
  const credentials = behindProxy
    ? undefined
    : cert && key
      ? await ownCredentials(cert, key)
      : await keptCredentials(workspace.host.settingsFolder!, url?.hostname ?? name);

  const server = credentials ? createSecureServer(credentials) : createServer();
  Object.assign(server, { maxConnections: MAX_CONNECTIONS, keepAliveTimeout: KEEP_ALIVE_MS });
  const port = await listen(server, host, options.port);
  if (workspace.project !== project) {
    hangUp(server);
    throw new UserError('The project has been closed.', 'conflict');
  }
  const audience = new Audience(workspace, project);
  server.on('request', getRequestListener(teamRoutes(workspace, project, audience).fetch));
  workspace.setSharing({
    address: {
      url: url?.href ?? `https://${isIPv6(name) ? `[${name}]` : name}:${port}/`,
      fingerprint:
        credentials && isSelfSigned(credentials.cert) ? fingerprintOf(credentials.cert) : undefined,
    },
    isConnected: (person) => audience.pagesOf(person) > 0,
    close() {
      audience.close();
      hangUp(server);
    },
  });
  await writeJson(lastChoicePath(workspace), { host, port }).catch(() => {});
}
