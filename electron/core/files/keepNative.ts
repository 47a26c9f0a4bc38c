// @ts-expect-error -- core-js has no types
import configure from 'core-js/configurator';

// core-js would replace these for faults that PDF.js never meets, and slow the whole thread down.
configure({
  useNative: ['Array#push', 'Array#unshift', 'JSON.parse', 'JSON.stringify', 'structuredClone'],
});
