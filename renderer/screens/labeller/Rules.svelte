<script lang="ts">
  import { labelById } from '#shared/domain/scheme';
  import { count, grouped } from '#shared/domain/words';
  import { WHOLE_RULE } from '#shared/labelling/audit';
  import { DEFAULT_RULES } from '#shared/labelling/rules';
  import { isEqual } from 'es-toolkit';
  import { Query } from '../../client/query.svelte';
  import { call, session } from '../../client/session.svelte';
  import { attempt, toasts } from '../../client/toasts.svelte';
  import LabelChip from '../../components/LabelChip.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import SavingForm from '../../components/SavingForm.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import { draftOf, type Draft } from './draft';
  import RulePreview from './RulePreview.svelte';
  import SentenceRule from './SentenceRule.svelte';
  import Votes from './Votes.svelte';

  const query = new Query('rules.get', () => ({}));
  const audit = new Query('rules.audit', () => ({}));
  const { schemes } = $derived(session.overview);
  const builtIn = $derived(draftOf(DEFAULT_RULES, schemes));
  /** A sentence label's id, or nothing for the paragraphs. */
  const shown = navigation.remembered<{ label?: string }>('rule', { label: 'H' });

  async function save(rules: Draft) {
    const saved = await attempt(call('rules.save', { rules }));
    if (saved)
      toasts.show(`Saved. ${count(saved.value.changed, 'unread essay')} got new suggestions.`);
    return saved;
  }

  function nameOf(id: string): string {
    const { name } = schemes.sentence.labels.find((label) => label.id === id)!;
    const today = labelById(schemes.sentence, id);
    return today.id === id ? name : `${name}, now ${today.name}`;
  }
</script>

<div class="editor">
  <Loaded {query}>
    {#snippet children(rules)}
      {const stored = $derived(draftOf(rules, schemes))}
      <SavingForm title="Rules" action="Save the rules" {stored} onsave={save}>
        {#snippet children(draft)}
          {const at = $derived(draft.sentences.findIndex(({ label }) => label === shown.label))}
          <p class="soft">
            Each clue gives its label points, and the label with the most is suggested. On a tie the
            one higher in the list wins.
            {#if audit.value}
              Counts are for the saved rules, on {count(audit.value.sampled, 'essay')}{audit.value
                .sampled < audit.value.of
                ? ', labelled ones first'
                : ''}.
            {/if}
            {#if session.may('lead') && !isEqual($state.snapshot(draft), builtIn)}
              <button
                type="button"
                class="link"
                onclick={() => Object.assign(draft, structuredClone(builtIn))}
              >
                Go back to the built-in rules
              </button>
            {/if}
          </p>
          <div class="sides">
            <div class="list" role="group" aria-label="Rules">
              {#each draft.sentences as { label } (label)}
                {const whole = $derived(audit.value?.sentences[label]?.[WHOLE_RULE])}
                <button
                  type="button"
                  class="plain"
                  aria-pressed={label === shown.label}
                  onclick={() => (shown.label = label)}
                >
                  <span aria-hidden="true"><LabelChip kind="sentence" id={label} /></span>
                  {nameOf(label)}
                  <span class="push soft small" aria-hidden="true" title="Sentences that it labels">
                    {whole && grouped(whole.fired)}
                  </span>
                </button>
              {/each}
              <button
                type="button"
                class="plain"
                aria-pressed={at < 0}
                onclick={() => (shown.label = undefined)}
              >
                Paragraph labels
              </button>
            </div>
            {#key shown.label}
              {#if at < 0}<Votes
                  paragraphs={draft.paragraphs}
                  stored={stored.paragraphs}
                  firings={audit.value?.votes}
                />
              {:else}
                {const { label } = $derived(draft.sentences[at])}
                <SentenceRule
                  rule={draft.sentences[at]}
                  stored={stored.sentences[at]}
                  name={nameOf(label)}
                  firings={audit.value?.sentences[label]}
                />
              {/if}
            {/key}
          </div>
          {#if !isEqual($state.snapshot(draft), stored)}<RulePreview rules={draft} />{/if}
        {/snippet}
      </SavingForm>
    {/snippet}
  </Loaded>
</div>

<style>
  /* The preview and the buttons stay in view while a rule is edited. */
  .editor :global(form) {
    overflow: visible;
  }

  .editor :global(form > .row) {
    position: sticky;
    bottom: 0;
    align-content: center;
    height: 52px;
    margin-top: -12px;
    background: var(--card);
  }

  .sides {
    display: grid;
    grid-template-columns: 200px minmax(0, 1fr);
    align-items: start;
    gap: 24px;
  }

  @media (max-width: 760px) {
    .sides {
      grid-template-columns: minmax(0, 1fr);
    }
  }

  .sides > :global(section) {
    padding-inline: 6px;
    overflow-x: auto;
  }

  .list button {
    display: flex;
    align-items: center;
    gap: 8px;
    width: 100%;
    text-align: left;
  }

  .list [aria-pressed='true'] {
    background: var(--accent-wash);
  }
</style>
