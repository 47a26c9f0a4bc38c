/**
 * English has few words that are not nouns, verbs, adjectives or adverbs, so listing them finds
 * the content words without a tagger, and misspelt ones too.
 */
const FUNCTION_WORDS = new Set(
  `a an the this that these those each every either neither some any no all both another such
  i me my mine myself you your yours yourself yourselves he him his himself she her hers herself it
  its itself we us our ours ourselves they them their theirs themselves who whom whose which what
  whoever whatever someone somebody something anyone anybody anything everyone everybody everything
  nobody nothing none there about above across after against along among around as at before behind
  below beside between beyond by despite down during except for from in inside into like near of off
  on onto out outside over per since than through throughout to toward towards under until up upon
  with within without and but or nor yet although because if though unless whereas whether while
  when where why how am is are was were be been being do does did have has had can cannot could may
  might must ought shall should will would not one two three four five six seven eight nine ten
  s t d m ll re ve don doesn didn isn aren wasn weren hasn haven hadn won couldn shouldn
  wouldn`.split(/\s+/),
);

export const isContentWord = (word: string): boolean => !FUNCTION_WORDS.has(word);
