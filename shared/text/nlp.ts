/** Importing this module loads the English model, so only what needs tags or lemmas should. */
import model from 'wink-eng-lite-web-model';
import winkNLP, { type WinkMethods } from 'wink-nlp';

let instance: WinkMethods | undefined;

/** The thread's one tagger: wink-nlp throws once too many have been made. */
export const nlp = (): WinkMethods => (instance ??= winkNLP(model, ['sbd', 'pos']));
