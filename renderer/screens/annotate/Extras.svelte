<!-- The dialogs of the Annotate screen. -->
<script lang="ts">
  import { CODE_NAMES, CODES, FLAG_NAMES, FLAGS, type Code, type Flag } from '#shared/domain/rows';
  import { untrack } from 'svelte';
  import { COMMAND_KEY } from '../../client/keys';
  import { session } from '../../client/session.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import type { ReadersDesk } from './desk.svelte';
  import type { Extra } from './shortcuts';

  let { desk, extra, onclose }: { desk: ReadersDesk; extra: Extra; onclose(): void } = $props();

  const work = untrack(() => desk.work);
  let code = $state<Code>(work.code ?? 'blank');
  let flag = $state<{ kind: Flag; note?: string }>({ kind: 'badSplit', note: '', ...work.flag });

  const KEYS = [
    [['↑', '↓'], 'Move by sentence or paragraph'],
    [['←', '→'], 'Out to the paragraph, back in to its sentences'],
    [['letter'], 'Set that label and move on'],
    [['Space'], 'Confirm the suggestion and move on'],
    [['Shift Space'], 'Confirm the paragraph and all its sentences'],
    [[';'], 'Go to the least certain suggestion; again for the next'],
    [['Delete'], 'Take your label back'],
    [['3', '3 .', '3 ,'], 'Score 3, or 3.5; on a long scale, type the number'],
    [['Tab'], 'Next trait'],
    [['Enter'], 'Submit and go on. Labels that you did not check stay suggestions'],
    [['Shift →', 'Shift ←'], 'Skip for now; go back'],
    [['/'], 'Write a note; Esc leaves it'],
    [['-'], 'Can’t score'],
    [['!'], 'Flag for the lead'],
    [['='], 'Anchor essays'],
    [[`${COMMAND_KEY} Z`, `${COMMAND_KEY} Shift Z`], 'Undo and redo, also across essays'],
  ] as const;
</script>

{#if extra === 'keys'}
  <Dialog title="Keys" width={760} {onclose}>
    <dl>
      {#each KEYS as [keys, meaning] (meaning)}
        <dt>
          {#each keys as key (key)}<kbd>{key}</kbd>{/each}
        </dt>
        <dd>{meaning}</dd>
      {/each}
    </dl>
  </Dialog>
{:else if extra === 'guidelines'}
  <Dialog title="Guidelines, version {session.overview.guideline.version}" width={760} {onclose}>
    <p class="guidelines">{session.overview.guideline.text}</p>
  </Dialog>
{:else if extra === 'code'}
  <Dialog
    title="Why can’t it be scored?"
    action="Mark it"
    onsubmit={() => desk.setCode(code)}
    {onclose}
  >
    {#each CODES as value (value)}
      <label>
        <input type="radio" name="code" {value} bind:group={code} />{CODE_NAMES[value]}
      </label>
    {/each}
    <p class="soft small">This stands in place of a score. It never counts as a zero.</p>
  </Dialog>
{:else if extra === 'flag'}
  <Dialog
    title="Flag for the lead"
    action="Flag"
    onsubmit={() => desk.edit({ flag: { ...flag } })}
    {onclose}
  >
    {#each FLAGS as value (value)}
      <label>
        <input type="radio" name="flag" {value} bind:group={flag.kind} />{FLAG_NAMES[value]}
      </label>
    {/each}
    <label class="field">
      What should they look at? <input bind:value={flag.note} maxlength="1000" />
    </label>
  </Dialog>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 6px 20px;
  }

  kbd {
    margin-right: 4px;
  }

  .guidelines {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
