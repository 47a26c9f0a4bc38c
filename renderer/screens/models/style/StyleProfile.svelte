<!-- One essay's style, a family at a time: its figures, and the words behind them. -->
<script lang="ts">
  import type { ProfileFeature } from '#shared/api/style';
  import { count, decimal } from '#shared/domain/words';
  import { FAMILY_NAMES, type FamilyId, type Unit } from '#shared/learning/style/family';
  import type { NormKind } from '#shared/learning/style/norms';
  import { Query } from '../../../client/query.svelte';
  import Loaded from '../../../components/Loaded.svelte';
  import Tabs from '../../../components/Tabs.svelte';
  import HighlightedText from './HighlightedText.svelte';

  let { essay }: { essay: string } = $props();

  const profile = new Query('style.profile', () => ({ essay }));
  let current = $state<FamilyId>('imagery');

  const ABOUT: Record<FamilyId, { text: string; norm?: NormKind }> = {
    imagery: { text: 'Words that call up a picture, rated from 0 to 999.', norm: 'imagery' },
    people: { text: 'Names, and pronouns that stand for people or follow a noun.' },
    beauty: { text: 'Words of six letters or more. More bits mean rarer letters or sounds.' },
    emotion: { text: 'Words that carry a feeling or an opinion.', norm: 'emotion' },
    maturity: { text: 'The age at which people usually learn each word.', norm: 'age' },
  };

  const FORMATS: Record<Unit, (value: number) => string> = {
    share: (value) => `${decimal(value * 100, 1)}%`,
    count: (value) => decimal(value, 0),
    ratio: (value) => decimal(value),
    imagery: (value) => decimal(value, 0),
    bits: (value) => `${decimal(value, 1)} bits`,
    years: (value) => `${decimal(value, 1)} years`,
  };

  /** With fewer essays than this, none is unusual. */
  const LEAST_COMPARED = 10;
  const standing = ({ rank }: ProfileFeature) => (rank > 0.8 ? 'high' : rank < 0.2 ? 'low' : '');
  /** Many kinds of word are absent from most essays, and rows of zeros would bury the others. */
  const isTelling = ({ value, median }: ProfileFeature, place: number) => !place || value || median;
</script>

<section class="stack" aria-label="Style profile">
  <Tabs tabs={FAMILY_NAMES} bind:current />
  <Loaded query={profile}>
    {#snippet children({ text, families, norms, compared })}
      {const shown = $derived(families.find(({ family }) => family === current)!)}
      {const norm = $derived(norms.find(({ kind }) => kind === ABOUT[current].norm))}
      {const canCompare = $derived(compared >= LEAST_COMPARED)}
      <p class="row soft">
        {ABOUT[current].text}
        {#if norm}
          <span class={['tag', norm.rated ? 'good' : 'warn']}>
            {norm.rated ? 'Rated norms' : 'Stand-in norms'}
          </span>
        {/if}
      </p>
      <div class="sides">
        <HighlightedText {text} highlights={shown.highlights} />
        <div class="stack small">
          <table class="dense">
            <thead>
              <tr>
                <th>Measure</th>
                <th class="number">This essay</th>
                {#if canCompare}<th class="number">Typical</th>{/if}
              </tr>
            </thead>
            <tbody>
              {#each shown.features.filter(isTelling) as feature (feature.id)}
                <tr>
                  <td>{feature.name}</td>
                  <td class="number">
                    {#if canCompare && standing(feature)}<span class="tag">
                        {standing(feature)}
                      </span>{/if}
                    {FORMATS[feature.unit](feature.value)}
                  </td>
                  {#if canCompare}<td class="number soft">
                      {FORMATS[feature.unit](feature.median)}
                    </td>{/if}
                </tr>
              {/each}
            </tbody>
          </table>
          {#if canCompare}
            <p class="soft">
              Typical is the median of {count(compared, 'essay')} in this project. High and low mark their
              top and bottom fifths, and are not judgments of quality.
            </p>
          {/if}
        </div>
      </div>
    {/snippet}
  </Loaded>
</section>

<style>
  .sides {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 16px 28px;
  }

  .sides > .stack {
    flex: 1 1 340px;
  }

  .sides > :global(:first-child) {
    flex: 3 1 360px;
  }
</style>
