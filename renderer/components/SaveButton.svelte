<!-- Has a file made and saves it, or says why it could not. -->
<script lang="ts">
  import type { FileReply } from '#shared/api/fields';
  import { saveFile } from '../client/files';
  import { attempt } from '../client/toasts.svelte';

  interface Props {
    label?: string;
    title?: string;
    make(): Promise<FileReply>;
  }

  let { label = 'Save as CSV', title, make }: Props = $props();
  let isBusy = $state(false);

  async function save() {
    if (isBusy) return;
    isBusy = true;
    await attempt(make().then(saveFile));
    isBusy = false;
  }
</script>

<!-- Not disabled while busy, which would lose the keyboard's focus. -->
<button type="button" {title} aria-disabled={isBusy} onclick={save}>{label}</button>
