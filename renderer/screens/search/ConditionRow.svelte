<script lang="ts">
  import { labelKindOf, STANDINGS, TESTS } from '#shared/search/pattern';
  import type { Condition, Target, TestName } from '#shared/search/pattern';
  import { labelOf, labelsFor } from '../../client/project';

  interface Props {
    target: Target;
    condition: Condition;
    people: { key: string; name: string }[];
    /** Counted from one. */
    number: number;
    onremove(): void;
  }

  let { target, condition, people, number, onremove }: Props = $props();
  const { takes } = $derived(TESTS[condition.test]);
  const kind = $derived(labelKindOf(target, condition.test));
  const tests = $derived(
    Object.entries(TESTS).filter(([, { targets }]) => targets.includes(target)),
  );
  const joint = $derived(takes === 'run' ? 'then' : 'or');
  const name = $derived(`Value of condition ${number}`);

  function choose(choice: string) {
    const [test, not] = choice.split(' ') as [TestName, string?];
    const sortOf = (each: TestName) => `${TESTS[each].takes} ${labelKindOf(target, each)}`;
    if (sortOf(test) !== sortOf(condition.test)) condition.value = '';
    Object.assign(condition, { test, not: !!not });
  }

  const setLabel = (at: number, id: string) =>
    (condition.value = condition.value.slice(0, at) + id + condition.value.slice(at + 1));
</script>

<div class="row">
  <span class="soft joint">{number > 1 ? 'and' : 'that'}</span>
  <select
    aria-label="Condition {number}"
    bind:value={() => condition.test + (condition.not ? ' not' : ''), choose}
  >
    {#each tests as [test, { is, isNot }] (test)}
      <option value={test}>{is}</option>
      <option value="{test} not">{isNot}</option>
    {/each}
  </select>
  {#if takes === 'words'}
    <input
      aria-label={name}
      placeholder="however, argu*"
      size="22"
      maxlength="1000"
      bind:value={condition.value}
    />
    <span class="soft small">Any of them; * stands for an ending</span>
  {:else if takes === 'person' || takes === 'standing'}
    <select aria-label={name} bind:value={condition.value}>
      <option value="">choose…</option>
      {#each takes === 'person' ? people.map( ({ key, name }) => [key, name] ) : Object.entries(STANDINGS) as [value, words] (value)}
        <option {value}>{words}</option>
      {/each}
    </select>
  {:else if takes !== 'nothing'}
    {#each [...condition.value, ''] as id, at (at)}
      {#if at && id}<span class="soft">{joint}</span>{/if}
      <select
        class={{ more: at && !id }}
        aria-label={at ? `Label ${at + 1} of condition ${number}` : name}
        bind:value={() => id && labelOf(kind, id).id, (chosen) => setLabel(at, chosen)}
      >
        <option value="">{id ? '(remove)' : at ? `${joint}…` : 'choose…'}</option>
        {#each labelsFor(kind) as label (label.id)}<option value={label.id}>
            {label.name}
          </option>{/each}
      </select>
    {/each}
  {/if}
  <button class="plain soft" aria-label="Remove condition {number}" onclick={onremove}>✕</button>
</div>

<style>
  .joint {
    width: 30px;
  }

  .more {
    width: 84px;
    color: var(--soft);
  }
</style>
