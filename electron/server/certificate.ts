import { onDisk } from '#core/storage/diskErrors';
import { readJson, writePrivateJson } from '#core/storage/durableFile';
import { UserError } from '#shared/domain/errors';
import { X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';

/** Both in PEM. */
export interface Credentials {
  cert: string;
  key: string;
}

const DAY_MS = 86_400_000;
/** Apple's systems refuse a certificate that lasts more than 825 days. */
const LIFE_DAYS = 820;

export const fingerprintOf = (pem: string): string =>
  new X509Certificate(pem).fingerprint256.replaceAll(':', '').toLowerCase();

/** Links name such a certificate. One from an authority is renewed often, and vouched for anyway. */
export function isSelfSigned(pem: string): boolean {
  const certificate = new X509Certificate(pem);
  return certificate.verify(certificate.publicKey);
}

/** This machine's certificate, made once and kept with the user's settings, not with a project. */
export async function keptCredentials(settingsFolder: string, host: string): Promise<Credentials> {
  const path = join(settingsFolder, 'certificate.json');
  const kept = await readJson<Credentials>(path);
  if (kept && Date.parse(new X509Certificate(kept.cert).validTo) > Date.now()) return kept;
  const { generate } = await import('selfsigned');
  const made = await generate([{ name: 'commonName', value: 'Halfpoint' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    // Others' clocks may be behind.
    notBeforeDate: new Date(Date.now() - DAY_MS),
    notAfterDate: new Date(Date.now() + LIFE_DAYS * DAY_MS),
    extensions: [
      { name: 'basicConstraints', cA: false },
      { name: 'keyUsage', digitalSignature: true },
      { name: 'extKeyUsage', serverAuth: true },
      {
        name: 'subjectAltName',
        altNames: [isIP(host) ? { type: 7, ip: host } : { type: 2, value: host }],
      },
    ],
  });
  const credentials = { cert: made.cert, key: made.private };
  await writePrivateJson(path, credentials);
  return credentials;
}

export async function ownCredentials(certPath: string, keyPath: string): Promise<Credentials> {
  const read = (path: string) => onDisk(`read ${path}`, () => readFile(path, 'utf8'));
  const credentials = { cert: await read(certPath), key: await read(keyPath) };
  try {
    createSecureContext(credentials);
    new X509Certificate(credentials.cert);
  } catch {
    throw new UserError(
      `${certPath} and ${keyPath} are not a certificate and its key. Give both as PEM, the key without a password.`,
    );
  }
  return credentials;
}
