<script lang="ts">
  import { saveFile } from '../../client/files';
  import { call } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';

  async function save(format: 'jsonl' | 'csv') {
    const reply = await attempt(call('essays.export', { format }));
    if (reply) saveFile(reply.value);
  }
</script>

<div class="card row">
  <button onclick={() => save('jsonl')}>Save everything as JSON Lines</button>
  <button onclick={() => save('csv')}>Save essays and scores as CSV</button>
</div>
