<script lang="ts">
  import type { EssayDetail } from '#shared/api/essays';
  import { call } from '../../client/session.svelte';
  import { toasts } from '../../client/toasts.svelte';
  import Callout from '../../components/Callout.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import { navigation } from '../../shell/navigation.svelte';

  let { essay, onclose }: { essay: EssayDetail; onclose(): void } = $props();

  const student = $derived(new Map(essay.facts).get('student'));

  async function erase() {
    const { key, title } = essay;
    await call('essays.erase', { essay: key });
    toasts.show(`${title} is erased.`);
    navigation.start('essays');
  }
</script>

<Dialog title="Erase {essay.title} for good" action="Erase" danger onsubmit={erase} {onclose}>
  <p>
    The text of <strong>{essay.id}</strong>{student ? ` by ${student}` : ''}, all its scores, labels
    and notes, and its history are removed from the project.
  </p>
  <Callout tone="warn">
    Models trained here and the runs that used it are deleted too, and one new backup replaces all
    earlier ones. Exports, packets and copies of the project that were made before still hold the
    essay.
  </Callout>
  <label><input type="checkbox" required /> I understand that this cannot be undone</label>
</Dialog>
