<!-- Asks for a bare table of ratings, and opens its figures. -->
<script lang="ts">
  import type { InputOf } from '#shared/api/table';
  import { fileInputs } from '../../client/files';
  import { attempt } from '../../client/toasts.svelte';
  import FileButton from '../../components/FileButton.svelte';

  let file = $state.raw<InputOf<'agreement.table'>['file']>();

  async function onchoose(chosen: File[]) {
    file = (await attempt(fileInputs(chosen)))?.value[0];
  }
</script>

<FileButton {onchoose}>
  {#snippet control(choose)}
    <button class="link" onclick={choose}>Measure agreement in a table of scores…</button>
  {/snippet}
</FileButton>
{#if file}
  {#await import('./RatingsDialog.svelte') then { default: RatingsDialog }}
    <RatingsDialog {file} onclose={() => (file = undefined)} />
  {/await}
{/if}
