<script lang="ts">
  import type { Role } from '#shared/domain/rows';
  import { call } from '../../client/session.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import RoleSelect from './RoleSelect.svelte';

  let { onclose }: { onclose(): void } = $props();
  let lines = $state('');
  let role = $state<Role>('reader');
  const names = $derived(lines.split('\n').filter((line) => line.trim()));
</script>

<Dialog
  title="Add people"
  action="Add"
  onsubmit={() => call('team.add', { names, role })}
  {onclose}
>
  <label class="field">
    Names, one a line <textarea rows="6" bind:value={lines} required></textarea>
  </label>
  <RoleSelect bind:role />
</Dialog>
