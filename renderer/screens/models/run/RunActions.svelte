<script lang="ts">
  import type { RunView } from '#shared/api/runs';
  import { call } from '../../../client/session.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import { navigation } from '../../../shell/navigation.svelte';
  import { runTitle } from '../words';

  let { run }: { run: RunView } = $props();
  let dialog = $state<'rename' | 'remove'>();
  let name = $derived(runTitle(run));
  const onclose = () => (dialog = undefined);
</script>

<button onclick={() => (dialog = 'rename')}>Rename</button>
<button onclick={() => (dialog = 'remove')}>Remove</button>

{#if dialog === 'rename'}
  <Dialog
    title="Rename this run"
    action="Rename"
    {onclose}
    onsubmit={() => call('runs.rename', { run: run.key, name })}
  >
    <label class="field">Name <input required bind:value={name} /></label>
  </Dialog>
{:else if dialog === 'remove'}
  <Dialog
    title="Remove this run?"
    action="Remove"
    danger
    {onclose}
    onsubmit={() => call('runs.remove', { run: run.key }).then(navigation.back)}
  >
    <p>Its figures and predictions are deleted. Scores, labels and models stay as they are.</p>
  </Dialog>
{/if}
