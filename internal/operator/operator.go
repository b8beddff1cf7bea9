// Package operator assembles Berth: the manager, the caches, a reconciler for
// each engine, and the webhooks.
package operator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/go-logr/logr"
	"k8s.io/client-go/rest"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	runtimemetrics "sigs.k8s.io/controller-runtime/pkg/metrics"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/berth-operator/berth/internal/calls"
	"github.com/berth-operator/berth/internal/disruption"
	"github.com/berth-operator/berth/internal/lifecycle"
	"github.com/berth-operator/berth/internal/metrics"
	"github.com/berth-operator/berth/internal/store"
	"github.com/berth-operator/berth/internal/webhookserver"
)

// name identifies Berth in leases, events and managed fields.
const name = "berth"

// Options configure the operator.
type Options struct {
	Engines []lifecycle.Served
	// Namespaces are those to serve; none means all.
	Namespaces []string
	Limits     lifecycle.Limits
	// Workers is how many resources of each kind are reconciled at once.
	Workers int

	// MetricsAddress, HealthAddress and ProfileAddress are turned off by "0".
	MetricsAddress, HealthAddress, ProfileAddress string
	// LeaderElect takes a lease in LeaseNamespace.
	LeaderElect    bool
	LeaseNamespace string
	// Webhooks is nil to serve none.
	Webhooks *webhookserver.Options

	Log logr.Logger
	// Clock defaults to the real one.
	Clock clock.WithDelayedExecution
}

// Run runs the operator until the context ends.
func Run(ctx context.Context, config *rest.Config, options Options) error {
	ctx = log.IntoContext(ctx, options.Log)
	config = rest.CopyConfig(config)
	config.UserAgent = name
	config.QPS = -1 // The API server's priority and fairness sets the pace.
	mgr, err := manager.New(config, manager.Options{
		Scheme: store.Scheme, Logger: options.Log, BaseContext: func() context.Context { return context.WithoutCancel(ctx) },
		Metrics: metricsserver.Options{BindAddress: options.MetricsAddress}, HealthProbeBindAddress: options.HealthAddress,
		LeaderElection: options.LeaderElect, LeaderElectionID: name, LeaderElectionNamespace: options.LeaseNamespace,
		LeaderElectionReleaseOnCancel: true, PprofBindAddress: options.ProfileAddress,
	})
	if err != nil {
		return fmt.Errorf("connecting to the cluster: %w", err)
	}
	env, err := newEnvironment(mgr, options)
	if err != nil {
		return err
	}
	var gates []disruption.Gate
	for _, served := range options.Engines {
		reconciler, err := lifecycle.Register(mgr, env, served, options.Workers)
		if err != nil {
			return fmt.Errorf("serving %s: %w", served.Kind.Kind, err)
		}
		gates = append(gates, reconciler)
	}
	err = errors.Join(
		mgr.Add(env.Store),
		mgr.AddHealthzCheck("ping", healthz.Ping),
		mgr.AddReadyzCheck("caches", func(*http.Request) error { return env.Store.Settled() }),
		addWebhooks(mgr, env, gates, options),
	)
	if err != nil {
		return err
	}
	if options.MetricsAddress != "0" {
		if err := runtimemetrics.Registry.Register(env.Metrics); err != nil {
			return err
		}
		defer runtimemetrics.Registry.Unregister(env.Metrics)
	}
	return mgr.Start(ctx)
}

func newEnvironment(mgr manager.Manager, options Options) (lifecycle.Environment, error) {
	env := lifecycle.Environment{
		Events: mgr.GetEventRecorder(name), Metrics: metrics.New(), Limits: options.Limits,
		Clock: cmp.Or[clock.WithDelayedExecution](options.Clock, clock.RealClock{}),
	}
	var err error
	if env.Store, err = store.New(mgr.GetConfig(), mgr.GetHTTPClient(), options.Namespaces); err != nil {
		return env, err
	}
	env.Client, err = client.New(mgr.GetConfig(), client.Options{Scheme: store.Scheme, HTTPClient: mgr.GetHTTPClient(), Mapper: mgr.GetRESTMapper()})
	if err != nil {
		return env, err
	}
	env.Dialer, err = calls.NewDialer(env.Client, mgr.GetConfig(), mgr.GetHTTPClient())
	return env, err
}

func addWebhooks(mgr manager.Manager, env lifecycle.Environment, gates []disruption.Gate, options Options) error {
	if options.Webhooks == nil {
		options.Log.Info("The webhooks are off, so a node drain evicts pods with no hand-off")
		return nil
	}
	server := &webhookserver.Server{
		Options: *options.Webhooks, Client: env.Client, Clock: env.Clock, Namespaces: options.Namespaces,
		Webhooks: disruption.Webhooks{Store: env.Store, Reader: env.Client, Gates: gates, Timeout: cmp.Or(options.Webhooks.Timeout, disruption.DefaultTimeout)},
	}
	for _, served := range options.Engines {
		for role, traits := range served.Kind.Roles {
			if traits.GuardsDeletes {
				server.GuardedRoles = append(server.GuardedRoles, role)
			}
		}
	}
	slices.Sort(server.GuardedRoles)
	return errors.Join(mgr.Add(server), mgr.AddReadyzCheck("webhooks", server.Ready))
}
