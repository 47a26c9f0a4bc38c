/** The door for people on other machines. A link's secret, and nothing in a call, says who calls. */
import { answer, replyFor } from '#core/dispatch';
import { Guest, uninvited } from '#core/invitations';
import type { Project } from '#core/project';
import type { Workspace } from '#core/workspace';
import type { Role } from '#shared/domain/rows';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import type { Audience } from './audience';
import { answerBody, door, MAX_BODY_MB, refusal, send, streamNotices } from './http';

/** Only a lead sends files. */
const BODY_MB: Record<Role, number> = { reader: 1, adjudicator: 10, lead: MAX_BODY_MB };
/** For each person. A key held down makes about 300 in that time. */
const RATE = { points: 1000, duration: 10 };
const MAX_PAGES = 20;

export function teamRoutes(workspace: Workspace, project: Project, audience: Audience) {
  const rate = new RateLimiterMemory(RATE);
  return door<{ guest: Guest; person: string }>((app) => {
    app.onError((error, c) => send(c, replyFor(error, true)));
    // Before any of the body is read, so that a stranger costs next to nothing.
    app.use('/api/*', async (c, next) => {
      const guest = new Guest(c.req.header('authorization')?.replace(/^Bearer /i, '') ?? '');
      // The link may have just been made on another server.
      if (!guest.personIn(project.state)) await project.refresh();
      const person = guest.personIn(project.state);
      if (!person) throw uninvited();
      if (
        await rate.consume(person).then(
          () => false,
          () => true,
        )
      ) {
        const message = `One person can make ${RATE.points} calls in ${RATE.duration} seconds. Wait a moment.`;
        c.header('retry-after', String(RATE.duration));
        return send(c, refusal('offline', message), 429);
      }
      c.set('guest', guest);
      c.set('person', person);
      return next();
    });
    app.post('/api/call', (c) => {
      const { role } = project.state.people.get(c.var.person)!;
      return answerBody(c, BODY_MB[role], (call) => answer(workspace, call, c.var.guest));
    });
    app.get('/api/notices', (c) => {
      const { guest, person } = c.var;
      if (audience.pagesOf(person) < MAX_PAGES)
        return streamNotices(c.env, (stream) => audience.add(guest, person, stream));
      const message = `You have ${MAX_PAGES} pages of this project open. Close some.`;
      return send(c, refusal('offline', message), 429);
    });
  });
}
