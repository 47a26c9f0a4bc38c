<!-- The ranked suspects of one kind, and all that can be done with the list. -->
<script lang="ts">
  import type { SuspectView } from '#shared/api/suspects';
  import { capitalised, count } from '#shared/domain/words';
  import { WORTH_A_LOOK, type SuspectKind } from '#shared/suspects/suspect';
  import { untrack } from 'svelte';
  import { dateAndTime } from '../../client/dates';
  import { isRunning } from '../../client/project';
  import { Query } from '../../client/query.svelte';
  import { call, session } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import JobProgress from '../../components/JobProgress.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import ReadButton from '../../components/ReadButton.svelte';
  import RevealNotice from '../../components/RevealNotice.svelte';
  import SaveButton from '../../components/SaveButton.svelte';
  import { suspectChoices } from './choices';
  import SendDialog from './SendDialog.svelte';
  import Value from './Value.svelte';
  import VerdictTag from './VerdictTag.svelte';

  let { kind, onreview }: { kind: SuspectKind; onreview(list: SuspectView[], at: number): void } =
    $props();

  const PAGE = 50;
  const SHOWN_NAMES = { doubtful: 'Worth a look', open: 'All not reviewed', reviewed: 'Reviewed' };

  const choices = suspectChoices();
  const which = $derived({ kind, trait: choices.trait });
  let limit = $state(PAGE);
  let isSending = $state(false);
  const query = new Query('suspects.list', () => {
    return { ...which, show: choices.show, reveal: choices.reveal, limit };
  });
  const isSearching = $derived(isRunning('suspects'));

  const search = (done?: string) => attempt(call('suspects.search', which), done);

  $effect(() => {
    const topic = `${kind} ${choices.trait}`;
    if (!query.value || query.value.needs || choices.searched.includes(topic)) return;
    untrack(() => {
      choices.searched.push(topic);
      void search();
    });
  });
</script>

{#snippet slighter(others: number)}
  {#if others}<button onclick={() => (choices.show = 'open')}>See the rest</button>{/if}
{/snippet}

<JobProgress kind="suspects" />
<Loaded {query}>
  {#snippet children({ needs, search: last, counts, revealable, suspects })}
    {#if needs}
      <EmptyState title="Too little to go by yet">
        {needs} Each essay is checked by a model that learned from the others.
        {#snippet actions()}
          <ReadButton />
        {/snippet}
      </EmptyState>
    {:else if last}
      <div class="row">
        <button class="primary" disabled={!suspects.length} onclick={() => onreview(suspects, 0)}>
          Review
        </button>
        <select aria-label="Show" bind:value={choices.show}>
          {#each Object.entries(SHOWN_NAMES) as [value, name] (value)}
            <option {value}>{name} ({counts[value as keyof typeof counts]})</option>
          {/each}
        </select>
        {#if session.may('lead')}
          <button class="push" disabled={!counts.doubtful} onclick={() => (isSending = true)}>
            Send for blind re-reading
          </button>
          <SaveButton make={() => call('suspects.export', which)} />
        {/if}
      </div>
      <p class="soft">
        {count(last.checked, kind.slice(0, -1))} checked, {dateAndTime(last.time)}.
        {#if choices.show === 'doubtful' && suspects.length > counts.doubtful}
          {counts.doubtful
            ? 'Slight doubts fill up the list.'
            : 'None stands out, so these are only slight doubts.'}
        {/if}
        The most doubtful come first; a doubt is a reason to look, and the model can be the one that is
        wrong.
        <button
          class="link"
          disabled={isSearching}
          onclick={() => search('The list is up to date.')}
        >
          Check again
        </button>
      </p>
      <RevealNotice essays={revealable} onreveal={() => (choices.reveal = true)} />
      {#if suspects.length}
        <div class="card">
          <table class="tall" aria-label="Suspect {kind}">
            <thead><tr><th>Essay</th><th>Given</th><th>Expected</th><th>Why</th></tr></thead>
            <tbody>
              {#each suspects as suspect, at (suspect.key)}
                {const { subject, title, index, text, reasons } = $derived(suspect)}
                <tr>
                  <th scope="row" class="nowrap">
                    <button class="link" onclick={() => onreview(suspects, at)}>{title}</button>
                    {#if 'kind' in subject}
                      <small>{capitalised(subject.kind)} {index! + 1}</small>
                    {/if}
                    {#if !suspect.review && suspect.doubt! < WORTH_A_LOOK}
                      <p><span class="tag">Slight doubt</span></p>
                    {/if}
                  </th>
                  <td><strong><Value {subject} value={suspect.given} /></strong></td>
                  <td><Value {subject} value={suspect.expected} estimate /></td>
                  <td>
                    {#if text}<p class="quoted">{text}</p>{/if}
                    <p class="soft small">{reasons.join(' ')}</p>
                    <VerdictTag {suspect} />
                  </td>
                </tr>
              {/each}
            </tbody>
          </table>
        </div>
        {#if counts[choices.show] > limit}
          <p><button onclick={() => (limit += PAGE)}>Show more</button></p>
        {:else if choices.show === 'doubtful'}
          <p>{@render slighter(counts.open - suspects.length)}</p>
        {/if}
      {:else if choices.show === 'reviewed'}
        <EmptyState title="Nothing reviewed yet">
          What you keep, change or mark is listed here, where you can take it back.
        </EmptyState>
      {:else}
        <EmptyState
          title={counts.reviewed ? 'You have been through them all' : 'Nothing stands out'}
        >
          No open {kind.slice(0, -1)} is far from what the rest of the project leads one to expect.
          {#snippet actions()}
            {@render slighter(counts.open)}
          {/snippet}
        </EmptyState>
      {/if}
      {#if isSending}
        <SendDialog
          {which}
          most={counts.doubtful}
          onsent={() => (choices.tab = 'rereading')}
          onclose={() => (isSending = false)}
        />
      {/if}
    {:else if !isSearching}
      <EmptyState title="Not checked yet">
        Each essay is checked by a model that learned from the others.
        {#snippet actions()}
          <button class="primary" onclick={() => search()}>Check the {kind}</button>
        {/snippet}
      </EmptyState>
    {/if}
  {/snippet}
</Loaded>

<style>
  td:last-child {
    width: 100%;
  }

  .quoted {
    display: -webkit-box;
    overflow: hidden;

    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
</style>
