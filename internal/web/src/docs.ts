// Starts Swagger UI, which its bundle has put on the window.

/** The little that this page uses of Swagger UI. */
type Description = { paths: Record<string, Record<string, unknown>> };

type Parameter = { get(field: string): unknown };

type SwaggerUI = {
  specSelectors: {
    specJson(): { toJS(): Description };
    specJsonWithResolvedSubtrees(): { getIn(path: string[]): Iterable<Parameter> | undefined };
  };
  specActions: {
    changeParam(operation: string[], name: string, place: string, value: string): void;
    changeParamByIdentity(operation: string[], parameter: Parameter, value: string): void;
  };
  preauthorizeApiKey(scheme: string, key: string): void;
};

const startSwaggerUI: (options: object) => SwaggerUI = Reflect.get(window, "SwaggerUIBundle");

/** Where the API is, which may be below a prefix. It has no user and password, which fetch refuses. */
const root = new URL(location.origin + new URL("..", import.meta.url).pathname);

const ui = startSwaggerUI({
  url: `${root}openapi.yaml`,
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  validatorUrl: null, // the default sends the spec to another host
  requestInterceptor: addPrefix,
  responseInterceptor: passOnIdAndKey,
});

/** The spec's paths start at the host's root. */
function addPrefix(request: { url: string; loadSpec?: boolean }) {
  if (!request.loadSpec) request.url = request.url.replace(`${root.origin}/`, root.href);
  return request;
}

/** Fills the id of a new game or challenge into every operation that takes it, and signs in with a host's key. */
function passOnIdAndKey(response: { headers: { location?: string }; body?: { host_key?: string } }) {
  if (response.body?.host_key) ui.preauthorizeApiKey("HostKey", response.body.host_key);
  const [, kind, id] = response.headers.location?.match(/\/(games|challenges)\/([^/]+)$/) ?? [];
  for (const [path, item] of Object.entries(id ? ui.specSelectors.specJson().toJS().paths : {})) {
    if (!path.startsWith(`/${kind}/{id}`)) continue;
    for (const method of Object.keys(item).filter((key) => key !== "parameters")) fillInId([path, method], id);
  }
  return response;
}

/** Swagger UI keeps a value by the parameter's name until its operation is opened, and then by the parameter itself. */
function fillInId(operation: string[], id: string) {
  ui.specActions.changeParam(operation, "id", "path", id);
  const resolved = ui.specSelectors.specJsonWithResolvedSubtrees();
  const parameters = resolved.getIn(["paths", ...operation, "parameters"]);
  for (const parameter of parameters ?? []) {
    if (parameter.get("name") === "id") ui.specActions.changeParamByIdentity(operation, parameter, id);
  }
}

/** What Swagger UI leaves out for screen readers and keyboards, by selector. */
const missingAttributes = {
  ".info .title": { role: "heading", "aria-level": "1" },
  ".opblock-tag": { role: "heading", "aria-level": "2" },
  ".opblock-section-header h4, .responses-inner h4, .responses-inner h5, section.models h4": {
    role: "heading",
    "aria-level": "3",
  },
  ".examples-select-element": { "aria-label": "Example" },
  ".body-param__text": { "aria-label": "Request body" },
  ".copy-to-clipboard button": { "aria-label": "Copy" },
  ".responses-table": { role: "table" },
  "pre.microlight": { tabindex: "0" },
};

new MutationObserver(() => {
  for (const [selector, attributes] of Object.entries(missingAttributes)) {
    for (const element of document.querySelectorAll(selector)) {
      Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
    }
  }
  // The button around such a link does the same.
  document.querySelectorAll("button a").forEach((link) => link.removeAttribute("href"));
}).observe(document.body, { subtree: true, childList: true });
