// What every report is built from: escaped markup, tables, charts and the page around them.
export {
  type Axis,
  axis,
  CHART_STYLE,
  centreOn,
  chart,
  keyEntry,
  MAX_PENS,
  type Point,
  pen,
  placeOn,
  plot,
  polyline,
  roundStep,
} from "./chart.ts";
export { type Content, clipped, detailed, type Html, html, listed, named, table, widthOf } from "./html.ts";
export { htmlPage, REPORT_POLICY, reportPage } from "./report-page.ts";
