<!-- What the model does by itself. -->
<script lang="ts">
  import type { DutiesView } from '#shared/api/duties';
  import { USEFUL_FROM } from '#shared/workflow/modelDuties';
  import { Query } from '../../../client/query.svelte';
  import { call, session } from '../../../client/session.svelte';
  import { attempt } from '../../../client/toasts.svelte';
  import Callout from '../../../components/Callout.svelte';
  import JobProgress from '../../../components/JobProgress.svelte';
  import Loaded from '../../../components/Loaded.svelte';
  import SavingForm from '../../../components/SavingForm.svelte';
  import Referrals from './Referrals.svelte';

  let { trait }: { trait: string } = $props();
  const query = new Query('duties.get', () => ({ trait }));

  const choicesOf = ({ retrains, readsSecond, farSteps, ordersQueue }: DutiesView) => ({
    retrains,
    readsSecond,
    byInterval: farSteps === undefined,
    steps: farSteps ?? 1,
    ordersQueue,
  });

  const save = ({ byInterval, steps, ...rest }: ReturnType<typeof choicesOf>) =>
    attempt(call('duties.set', { trait, ...rest, farSteps: byInterval ? null : steps }));
</script>

<Loaded {query}>
  {#snippet children(duties)}
    {#if session.may('lead')}
      <SavingForm title="What the model does by itself" stored={choicesOf(duties)} onsave={save}>
        {#snippet children(draft)}
          <label>
            <input type="checkbox" bind:checked={draft.retrains} /> Retrain in the background as
            scores come in
            <small>
              {duties.canRetrain
                ? `From ${USEFUL_FROM} gold scores on. Nobody has to wait for it.`
                : 'This starts once you train the system “combined” under Current model.'}
            </small>
          </label>
          <label>
            <input type="checkbox" bind:checked={draft.readsSecond} /> Be the second reader of
            essays that have one read
            <small>
              When it is far from the first reader, or cannot trust its own score, the essay goes to
              another person, who is told nothing of why. Its scores never become gold or training
              data.
            </small>
          </label>
          {#if draft.readsSecond}
            <div class="stack under" role="radiogroup" aria-label="What counts as far">
              <label>
                <input
                  type="radio"
                  name="far"
                  checked={draft.byInterval}
                  onchange={() => (draft.byInterval = true)}
                />
                Far is outside its likely range, which sends on about one essay in ten
              </label>
              <div class="row">
                <label>
                  <input
                    type="radio"
                    name="far"
                    checked={!draft.byInterval}
                    onchange={() => (draft.byInterval = false)}
                  />
                  Far is more than this many steps of the scale:
                </label>
                <input
                  type="number"
                  aria-label="Steps"
                  min="0"
                  max="1000"
                  required
                  disabled={draft.byInterval}
                  bind:value={draft.steps}
                />
              </div>
            </div>
          {/if}
          <label>
            <input type="checkbox" bind:checked={draft.ordersQueue} /> Put the essays that would
            teach it most at the front of the queues
            <small>
              It looks for a spread of essays unlike those scored so far. The order says nothing of
              their scores, but the first ones are then no random sample.
            </small>
          </label>
        {/snippet}
      </SavingForm>
    {/if}
    {#if duties.readsSecond && duties.obstacle}<Callout tone="warn">{duties.obstacle}</Callout>{/if}
    <Referrals {trait} isOn={duties.readsSecond} />
    <JobProgress kind="upkeep" />
  {/snippet}
</Loaded>

<style>
  .under {
    margin-left: 23px;
  }
</style>
