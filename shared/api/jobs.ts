import { key } from './fields';
import { method } from './method';

export interface JobView {
  id: string;
  kind: string;
  title: string;
  share: number;
  note?: string;
}

export const jobMethods = {
  'jobs.list': method('adjudicator').returns<JobView[]>(),
  'jobs.cancel': method('adjudicator', { id: key }).returns(),
};
