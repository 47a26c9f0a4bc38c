/**
 * Joining a project that is shared from another machine. Its pages come from its server, as in a
 * browser, into a window with no bridge to this machine and a session that trusts one certificate.
 */
import { hashOf } from '#core/invitations';
import type { Teams } from '#core/sharing';
import { readJson, writePrivateJson } from '#core/storage/durableFile';
import { linkText, parseLink, type Link } from '#shared/api/link';
import type { Reply } from '#shared/api/protocol';
import type { JoinedTeam, Welcome } from '#shared/api/sharing';
import { UserError } from '#shared/domain/errors';
import { session, type BrowserWindow, type Session } from 'electron';
import { join } from 'node:path';
import { fingerprintOf } from '../server/certificate';
import { restrictSession } from './security';
import { newWindow } from './window';

const ANSWER_MS = 10_000;
/** Chromium's codes for a verdict on a certificate. */
const [TRUST, REFUSE] = [0, -202];

type Kept = JoinedTeam & { link: string };

/** Chromium remembers its verdicts for each session, so each certificate has a session to itself. */
function sessionFor({ url, fingerprint }: Link): Session {
  const own = session.fromPartition(`persist:team-${hashOf(`${url} ${fingerprint}`).slice(0, 16)}`);
  restrictSession(own);
  if (fingerprint)
    own.setCertificateVerifyProc(({ certificate }, decide) =>
      decide(fingerprintOf(certificate.data) === fingerprint ? TRUST : REFUSE),
    );
  const { origin } = new URL(url);
  own.webRequest.onBeforeRequest((request, decide) =>
    decide({ cancel: new URL(request.url).origin !== origin }),
  );
  return own;
}

async function welcomeAt(link: Link): Promise<Welcome> {
  const { host } = new URL(link.url);
  const request = {
    method: 'POST',
    headers: { authorization: `Bearer ${link.secret}` },
    body: JSON.stringify({ method: 'sharing.welcome' }),
    signal: AbortSignal.timeout(ANSWER_MS),
  };
  const reply = await sessionFor(link)
    .fetch(`${link.url}api/call`, request)
    .then((response) => response.json() as Promise<Reply>)
    .catch((error: Error) => {
      throw new UserError(
        error.message.includes('ERR_CERT')
          ? `${host} does not have the certificate that this link names, so nothing was sent to it. Ask your lead for a new link.`
          : `${host} is not answering. Check that you are on its network, and that your lead is sharing the project.`,
        'offline',
      );
    });
  if ('error' in reply) throw new UserError(reply.error.message, reply.error.code);
  return reply.value as Welcome;
}

export function joinedTeams(
  settingsFolder: string,
  onOpen: (window: BrowserWindow) => void,
): Teams {
  const path = join(settingsFolder, 'teams.json');
  const kept = async () => (await readJson<Kept[]>(path).catch(() => undefined)) ?? [];
  const allBut = async (id: string) => (await kept()).filter((team) => team.id !== id);

  async function enter(text: string): Promise<void> {
    const link = parseLink(text);
    const { project, name } = await welcomeAt(link);
    const id = hashOf(`${project.id}/${name}`);
    const team = { id, name: project.name, person: name, url: link.url, link: linkText(link) };
    await writePrivateJson(path, [team, ...(await allBut(id))]);
    const window = newWindow({ session: sessionFor(link) });
    onOpen(window);
    await window.loadURL(team.link).catch(() => {
      window.destroy();
      throw new UserError(`${new URL(link.url).host} stopped answering. Try again.`, 'offline');
    });
  }

  return {
    list: async () => (await kept()).map(({ link, ...team }) => team),
    join: enter,
    open: async (id) => enter((await kept()).find((team) => team.id === id)?.link ?? ''),
    forget: async (id) => writePrivateJson(path, await allBut(id)),
  };
}
