<script lang="ts">
  import { capitalised, count, grouped, percent } from '#shared/domain/words';
  import { ANY_OF, WHOLE_RULE, type Firing } from '#shared/labelling/audit';
  import { phraseClue, SIGNS } from '#shared/labelling/rules';
  import { session } from '../../client/session.svelte';
  import { phrasesIn, type DraftRule } from './draft';
  import FiringCells from './FiringCells.svelte';
  import PointsCell from './PointsCell.svelte';

  interface Props {
    rule: DraftRule;
    stored: DraftRule;
    name: string;
    firings?: Record<string, Firing>;
  }

  let { rule, stored, name, firings }: Props = $props();
  const disabled = $derived(!session.may('lead'));
  const whole = $derived(firings?.[WHOLE_RULE]);
  const signs = Object.entries(SIGNS) as [keyof typeof SIGNS, string][];
  let typed = $state('');

  function add(event: Event) {
    event.preventDefault();
    const fresh = phrasesIn(typed).filter(
      (phrase) => !rule.words.some(([word]) => word === phrase),
    );
    rule.words.push(...fresh.map((phrase): [string, number] => [phrase, 1]));
    typed = '';
  }
</script>

<section class="stack" aria-label="Rule for {name}">
  <p>
    <strong>{name}</strong> goes to {count(whole?.fired ?? 0, 'sentence')}.
    {#if whole?.checked}
      People checked {grouped(whole.checked)} of them and overruled {percent(
        whole.overruled / whole.checked,
      )}.
    {/if}
  </p>
  <table class="dense">
    <thead>
      <tr>
        <th>Clue</th><th>Points</th><th class="number">Fires</th>
        <th class="number" title="Of the checked sentences with this clue that got this label">
          Overruled
        </th>
        <td></td>
      </tr>
    </thead>
    <tbody>
      {#each rule.words as word, at (at)}
        {const clue = $derived(phraseClue(word[0]))}
        <tr>
          <th>{clue}</th>
          <PointsCell {clue} bind:points={() => word[1], (points) => (word[1] = points)} />
          <FiringCells
            name={clue}
            firing={firings?.[clue]}
            isCounted={!!firings && stored.words.some(([each]) => each === word[0])}
          />
          <td class="number">
            {#if !disabled}<button
                type="button"
                class="plain soft"
                aria-label="Remove {clue}"
                onclick={() => rule.words.splice(at, 1)}
              >
                ✕
              </button>{/if}
          </td>
        </tr>
      {/each}
      {#if !disabled}
        <tr>
          <td colspan="5">
            <div class="row">
              <input
                aria-label="New cue words"
                placeholder="Add words or phrases, with commas between"
                size="40"
                bind:value={typed}
                onkeydown={(event) => event.key === 'Enter' && add(event)}
              />
              <button type="button" disabled={!typed.trim()} onclick={add}>Add</button>
            </div>
          </td>
        </tr>
      {/if}
      {#each signs as [sign, clue] (sign)}
        <tr>
          <th class={{ soft: !rule[sign] }}>{capitalised(clue)}</th>
          <PointsCell {clue} bind:points={() => rule[sign], (points) => (rule[sign] = points)} />
          <FiringCells
            name={clue}
            firing={firings?.[clue]}
            isCounted={!!firings && !!stored[sign]}
          />
          <td></td>
        </tr>
      {/each}
      <tr>
        <th class={{ soft: !rule.anyOf.length }}>
          <label class="field">
            Any of these, counted once
            <textarea
              rows={rule.anyOf.length > 8 ? 5 : 1}
              {disabled}
              value={rule.anyOf.join(', ')}
              onchange={({ currentTarget }) => (rule.anyOf = phrasesIn(currentTarget.value))}
            ></textarea>
          </label>
        </th>
        <PointsCell
          clue="any of these"
          bind:points={() => rule.anyOfPoints, (points) => (rule.anyOfPoints = points)}
        />
        <FiringCells
          name="a listed phrase"
          firing={firings?.[ANY_OF]}
          isCounted={!!firings && !!stored.anyOf.length}
        />
        <td></td>
      </tr>
    </tbody>
  </table>
</section>
