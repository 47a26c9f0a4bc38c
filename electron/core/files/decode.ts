import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { bufferOf } from './input';

/** Given more to choose from, the detector takes accented names for Russian or Japanese. */
const includeEncodings = ['utf-8', 'utf-16', 'utf-16le', 'utf-16be', 'windows-1252'];

export function decodeText(bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings, maxBytes: bytes.length + 1 });
  return iconv.decode(bufferOf(bytes), encoding ?? 'utf-8');
}
