import { LRUCache } from 'lru-cache';
import type { LearningEssay } from './system';

const DEFAULT_BYTES = 512 * 2 ** 20;

/** Results of score-free work, by the content that they came from. Callers must not change them. */
export class ContentCache {
  private readonly entries: LRUCache<string, object>;

  constructor(maxBytes = DEFAULT_BYTES) {
    this.entries = new LRUCache({ maxSize: maxBytes });
  }

  get<T extends object>(key: string): T | undefined {
    return this.entries.get(key) as T | undefined;
  }

  /** `bytes` is a rough size of the value. */
  set<T extends object>(key: string, value: T, bytes: number): T {
    this.entries.set(key, value, { size: Math.ceil(bytes) + 2 * key.length });
    return value;
  }

  remember<T extends object>(key: string, make: () => T, bytes: (value: T) => number): T {
    const known = this.get<T>(key);
    if (known) return known;
    const value = make();
    return this.set(key, value, bytes(value));
  }
}

/** Equal for essays with the same text, prompt and boundaries, whatever their labels. */
export const contentKey = ({ text, prompt = '', layout }: LearningEssay): string =>
  `${layout.join(';')}\0${prompt}\0${text}`;
