/** Invitation links. All but the address rides in the fragment, which a browser sends to no one. */
import { UserError } from '../domain/errors';
import type { TeamAddress } from './sharing';

export interface Link extends TeamAddress {
  secret: string;
}

export const linkText = ({ url, secret, fingerprint }: Link): string =>
  `${url}#join=${secret}${fingerprint ? `&certificate=${fingerprint}` : ''}`;

export const secretIn = (fragment: string): string | undefined =>
  /^#join=([\w-]+)/.exec(fragment)?.[1];

const LINK =
  /(https:\/\/[^\s#]+)#join=([\w-]{32})(?:&(?:amp;)?certificate=([0-9a-f]{64}))?(?![\w&-])/;

/** Finds the link in what was pasted, which may be a line of a message or wrapped by a mail program. */
export function parseLink(text: string): Link {
  const [, address, secret, fingerprint] =
    LINK.exec(text.replace(/\s*\n\s*/g, '')) ?? LINK.exec(text) ?? [];
  try {
    return { url: new URL(address).href, secret, fingerprint };
  } catch {
    throw new UserError(
      'That is not a whole invitation link. It starts with https:// and has #join= in it; copy all of it.',
    );
  }
}
