<script lang="ts">
  import type { Firing } from '#shared/labelling/audit';
  import type { Rules, Vote } from '#shared/labelling/rules';
  import { labelOf, labelsFor } from '../../client/project';
  import { session } from '../../client/session.svelte';
  import LabelChoice from '../../components/LabelChoice.svelte';
  import FiringCells from './FiringCells.svelte';
  import PointsCell from './PointsCell.svelte';

  type Paragraphs = Rules['paragraphs'];
  let {
    paragraphs,
    stored,
    firings,
  }: { paragraphs: Paragraphs; stored: Paragraphs; firings?: Firing[] } = $props();

  const PLACES = [
    ['first', 'Being the first paragraph'],
    ['middle', 'Being in the middle'],
    ['last', 'Being the last paragraph'],
  ] as const;

  const silent = $derived(
    labelsFor('sentence').filter(({ id }) => !paragraphs.votes.some(({ from }) => from === id)),
  );

  function nameOf({ from, amongFirst, amongLast }: Vote): string {
    const where = amongFirst
      ? ` in the first ${amongFirst}`
      : amongLast
        ? ` in the last ${amongLast}`
        : '';
    return `Each ${labelOf('sentence', from).name}${where}`;
  }
</script>

<section class="stack" aria-label="Rules for paragraphs">
  <p>A paragraph’s place and each of its sentences vote for its label.</p>
  <table class="dense">
    <thead>
      <tr>
        <th>Clue</th><th>Votes for</th><th>Points</th><th class="number">Fires</th>
        <th class="number">Overruled</th>
      </tr>
    </thead>
    <tbody>
      {#each PLACES as [place, name] (place)}
        <tr>
          <th>{name}</th>
          <td>
            <fieldset disabled={!session.may('lead')}>
              <LabelChoice kind="paragraph" {name} bind:value={paragraphs[place]} />
            </fieldset>
          </td>
          <td colspan="3">1</td>
        </tr>
      {/each}
      {#each paragraphs.votes as vote, at (at)}
        {const name = $derived(nameOf(vote))}
        <tr>
          <th>{name}</th>
          <td>
            <fieldset disabled={!session.may('lead')}>
              <LabelChoice kind="paragraph" {name} bind:value={vote.to} />
            </fieldset>
          </td>
          <PointsCell
            clue={name}
            bind:points={() => vote.points ?? 1, (points) => (vote.points = points)}
          />
          <FiringCells
            {name}
            firing={firings?.[at]}
            isCounted={!!firings && at < stored.votes.length}
          />
        </tr>
      {/each}
    </tbody>
  </table>
  {#if session.may('lead')}
    <div class="row">
      {#each silent as { id, name } (id)}
        <button
          type="button"
          onclick={() =>
            paragraphs.votes.push({ from: id, name: name.toLowerCase(), to: '', points: 1 })}
        >
          Give {name} a vote
        </button>
      {/each}
    </div>
  {/if}
</section>
