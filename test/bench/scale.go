package bench

import (
	"context"
	"errors"
	"time"
)

const (
	// perNamespace keeps Kubernetes' own controllers, some of which scan a namespace for each pod, from setting the pace.
	perNamespace = 100
	// mixRound resources hold one of each kind, and SparkApplications for the rest.
	mixRound = 20
)

// scale grows one Berth from no resources to 500, and on to 5,000, that all run.
func (s *session) scale(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c, err := startCluster(ctx, clusterOptions{})
	if err != nil {
		return err
	}
	defer c.stop()
	var observers []*observer
	for _, model := range mixture {
		o, err := c.observe(ctx, model.GroupVersionKind(), false, running)
		if err != nil {
			return err
		}
		observers = append(observers, o)
	}
	berth, err := s.startBerth(ctx, c)
	if err != nil {
		return err
	}
	defer berth.Stop()
	empty, err := berth.usage()
	if err != nil {
		return err
	}
	s.figures["scale.memory.empty"] = empty.memory

	total := 0
	for _, stage := range []struct {
		name string
		size int
	}{{"small", 500}, {"large", 5000}} {
		finish := s.profile(ctx, berth, "scale-"+stage.name, 15*time.Second)
		for total < stage.size {
			total += perNamespace
			// One namespace ahead at most, so that the rate is the same at either size.
			if err := errors.Join(fillNamespace(ctx, c), awaitAll(ctx, observers, total-perNamespace)); err != nil {
				return err
			}
		}
		if err := errors.Join(awaitAll(ctx, observers, total), pause(ctx, settling)); err != nil {
			return err
		}
		used, err := berth.usage()
		if err := errors.Join(err, finish()); err != nil {
			return err
		}
		s.figures["scale.cpu."+stage.name] = milliseconds(used.cpu-empty.cpu) / float64(total)
		s.figures["scale.memory."+stage.name] = (used.memory - empty.memory) * 1024 / float64(total)
		s.figures["scale.total."+stage.name], s.figures["scale.peak."+stage.name] = used.memory, used.peak
	}
	return nil
}

func fillNamespace(ctx context.Context, c *cluster) error {
	namespace, err := c.CreateNamespace(ctx, "team")
	if err != nil {
		return err
	}
	if err := c.admin.Create(ctx, named(uniffleSettings, namespace, "uniffle")); err != nil {
		return err
	}
	return inParallel(ctx, perNamespace, func(ctx context.Context, i int) error {
		model := sparkApplication
		if turn := i % mixRound; turn < len(mixture) {
			model = mixture[turn]
		}
		return c.admin.Create(ctx, named(model, namespace, nameOf("mixed", i)))
	})
}

// awaitAll waits until at least so many resources run.
func awaitAll(ctx context.Context, observers []*observer, total int) error {
	return awaitCount(ctx, func() (sum int) {
		for _, o := range observers {
			sum += o.count()
		}
		return min(sum, total)
	}, total)
}
