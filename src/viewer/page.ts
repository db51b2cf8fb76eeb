// The script of the viewer's own page.
import { mountViewer } from './index.js';
import { showSite } from './site.js';

try {
  const viewer = await mountViewer(document.body);
  // For the browser's console, and for scripts that drive the page.
  Object.assign(window, { foothold: viewer });
  await showSite(viewer).catch((error: Error) => viewer.showError(error.message));
} catch (error) {
  document.body.textContent = `The viewer cannot draw in this browser: ${(error as Error).message} The report of foothold check --out needs no canvas.`;
}
