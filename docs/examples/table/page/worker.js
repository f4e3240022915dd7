// Runs solo.py under Pyodide, using the wheels that prepare.py writes to runtime/.

const PYTHON_MODULES = ["solo.py", "messages.py", "formatting.py", "house_rules.py", "review.py"];
const resolveUrl = (path) => new URL(`../${path}`, location).href;

// If one of its downloads fails, Pyodide may only log the error and hang, so intercept `fetch`.
const nativeFetch = fetch;
self.fetch = async (...fetchArguments) => {
  try {
    const response = await nativeFetch(...fetchArguments);
    if (!response.ok) throw new Error(`${response.url} returned HTTP ${response.status}.`);
    await response.clone().arrayBuffer();
    return response;
  } catch (error) {
    reportFailure(error);
    return new Promise(() => {}); // The failure is fatal and reported, so this never settles.
  }
};

/** Logs `error`, and posts null, which PythonWorker treats as a fatal error. */
function reportFailure(error) {
  console.error(error);
  postMessage(null);
}

/** Starts Pyodide, installs the wheels and PYTHON_MODULES, and resolves to the solo module. */
async function loadSoloModule() {
  const { loadPyodide } = await import(resolveUrl("runtime/pyodide.mjs"));
  const pyodide = await loadPyodide();
  const wheelNames = await (await fetch(resolveUrl("runtime/wheels.json"))).json();

  async function installModule(fileName) {
    const response = await fetch(resolveUrl(fileName));
    pyodide.FS.writeFile(fileName, await response.text());
  }

  await Promise.all([
    pyodide.loadPackage(wheelNames.map((name) => resolveUrl(`runtime/${name}`))),
    ...PYTHON_MODULES.map(installModule),
  ]);
  return pyodide.pyimport("solo");
}

const soloModule = loadSoloModule();
soloModule.catch(reportFailure);
onmessage = ({ data }) =>
  soloModule.then((solo) => postMessage(solo.handle_request(data))).catch(reportFailure);
