<script lang="ts">
  import { dateAndTime } from '../../client/dates';
  import { saveFile } from '../../client/files';
  import { Query } from '../../client/query.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Loaded from '../../components/Loaded.svelte';

  let { essay, title, onclose }: { essay: string; title: string; onclose(): void } = $props();
  const history = new Query('essays.history', () => ({ essay }));

  function save() {
    const lines = (history.value ?? []).map(
      ({ time, who, what }) => `${dateAndTime(time)}, ${who}\n${what.join('\n')}\n`,
    );
    saveFile({
      name: `${title} history.txt`,
      text: [`History of ${title}\n`, ...lines].join('\n'),
    });
  }
</script>

<Dialog
  title="History of {title}"
  action="Save as text"
  dismissal="Close"
  width={760}
  onsubmit={save}
  {onclose}
>
  <Loaded query={history}>
    {#snippet children(entries)}
      <table class="tall">
        <thead><tr><th>When</th><th>Who</th><th>What</th></tr></thead>
        <tbody>
          {#each entries as { time, who, what }, index (index)}
            <tr>
              <td class="soft nowrap">{dateAndTime(time)}</td>
              <td>{who}</td>
              <td>
                {#each what as line, at (at)}<p>{line}</p>{/each}
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
    {/snippet}
  </Loaded>
</Dialog>
