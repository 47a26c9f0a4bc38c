import '@fontsource-variable/inter/wght.css';
import '@fontsource/charis-sil/400.css';
import { mount } from 'svelte';
import App from './App.svelte';
import './styles/theme.css';
import './styles/base.css';

mount(App, { target: document.body });
