<script lang="ts">
  import { count, percent } from '#shared/domain/words';
  import { session } from '../../client/session.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import type { ReadersDesk } from './desk.svelte';

  let { desk }: { desk: ReadersDesk } = $props();
  const { done, left, practice } = $derived(desk.view!);
  const { settings, counts } = $derived(session.overview);
  const isLead = $derived(session.may('lead'));
  const hasFailed = $derived(practice.status === 'failed' && settings.calibration.required);
</script>

<EmptyState
  title={hasFailed
    ? 'Talk to your lead before you go on'
    : done
      ? 'You are all done'
      : 'Nothing to read yet'}
>
  {#if hasFailed}
    {practice.close} of your {count(practice.scores, 'practice score')} were close to the known ones,
    and
    {percent(settings.calibration.share)} are needed. Your lead can let you practise again{session.isCopy
      ? ', once you have sent your work back'
      : ''}.
  {:else if session.isCopy}
    {done
      ? `You have submitted ${count(done, 'essay')}. Choose “Send work back” and give the file to your lead.`
      : ''} Any further essays come in a new packet.
  {:else if left}
    The last essays are with other readers. Any that they leave will appear here.
  {:else if done}
    You have submitted {count(done, 'essay')}. Any that are added for you will appear here.
  {:else if !isLead}
    Essays appear here as soon as your lead imports or assigns them.
  {:else if !counts.essays}
    Import some essays, and they will appear here one at a time.
  {:else if settings.queue === 'assigned'}
    No essay is assigned to you. You can give yourself some on the Team screen.
  {:else}
    Every essay has its {count(settings.readsPerEssay, 'read')}. You can ask for more on the Team
    screen.
  {/if}
  {#snippet actions()}
    {#if desk.previous}<button onclick={() => desk.inTurn(() => desk.goBack())}>
        Go back to the last essay
      </button>{/if}
    {#if isLead && !counts.essays}
      <button class="primary" onclick={() => navigation.start('exchange')}>Import essays</button>
    {:else if isLead}
      <button class="primary" onclick={() => navigation.start('team')}>
        See the team’s progress
      </button>
    {/if}
  {/snippet}
</EmptyState>
