export const EXPORT_FORMATS = [
  'jsonl',
  'csv',
  'xlsx',
  'feedback',
  'release',
  'brat',
  'label-studio',
  'doccano',
  'rsmtool',
] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];
