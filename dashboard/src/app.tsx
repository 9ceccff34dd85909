import { lazy, Suspense } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { Automation } from './automation/automation';
import { Health } from './health/health';
import { Inbox } from './inbox/inbox';
import { SignedIn } from './session/caller';
import { Welcome } from './session/welcome';
import { Settings } from './settings/settings';
import { Shell } from './shell/shell';
import { Loading } from './ui/states';

const Insights = lazy(() => import('./insights/insights'));
const Improve = lazy(() => import('./improve/improve'));
const Trace = lazy(() => import('./trace/trace'));

export function App() {
  return (
    <Switch>
      <Route path="/welcome" component={Welcome} />
      <Route>
        <SignedIn>
          <Shell>
            <Suspense fallback={<Loading />}>
              <Switch>
                <Route path="/queue/:id?">{({ id }) => <Inbox key="queue" list="queue" id={id} />}</Route>
                <Route path="/handoffs/:id?">{({ id }) => <Inbox key="handoffs" list="handoffs" id={id} />}</Route>
                <Route path="/tickets/:id?">{({ id }) => <Inbox key="all" list="all" id={id} />}</Route>
                <Route path="/trace/:id">{({ id }) => <Trace id={id} />}</Route>
                <Route path="/insights" component={Insights} />
                <Route path="/automation" component={Automation} />
                <Route path="/improve/:tab?">{({ tab }) => <Improve tab={tab} />}</Route>
                <Route path="/health" component={Health} />
                <Route path="/settings" component={Settings} />
                <Redirect to="/queue" replace />
              </Switch>
            </Suspense>
          </Shell>
        </SignedIn>
      </Route>
    </Switch>
  );
}
