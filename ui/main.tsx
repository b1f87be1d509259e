import { type ReactNode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { JobsProvider } from "./jobs.tsx";
import { RepairScreen } from "./repair/repair-screen.tsx";
import { currentRoute } from "./route.ts";
import { RunScreen } from "./run/run-screen.tsx";
import { StartScreen } from "./start/start-screen.tsx";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/grid.css";
import "./styles/screens.css";
import "./styles/run.css";
import "./styles/repair.css";
import "./styles/narrow.css";

function App(): ReactNode {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = (): void => setRoute(currentRoute());
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  if (!route) return <StartScreen />;
  if ("out" in route) return <RunScreen key={route.out} out={route.out} />;
  return <RepairScreen key={JSON.stringify(route.source)} source={route.source} />;
}

createRoot(document.getElementById("root") as HTMLElement).render(
  <JobsProvider>
    <App />
  </JobsProvider>,
);
