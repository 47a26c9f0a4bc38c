/** A message of the core without its aside for the command line. */
export const inWindow = (message: string): string =>
  message.replace(/ \(on the command line,.*\)/, '');
