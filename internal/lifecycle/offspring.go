package lifecycle

import (
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/berth-operator/berth/api/lifecycle"
	"github.com/berth-operator/berth/internal/children"
	"github.com/berth-operator/berth/internal/engine"
	"github.com/berth-operator/berth/internal/store"
)

// uncachedPatience is how often a child is read that the caches do not show.
const uncachedPatience = 5 * time.Second

// controllerKinds are the kinds through which a pod can descend from a resource.
var controllerKinds = map[string]schema.GroupVersion{
	"Pod": corev1.SchemeGroupVersion, "Job": batchv1.SchemeGroupVersion, "StatefulSet": appsv1.SchemeGroupVersion,
	"Deployment": appsv1.SchemeGroupVersion, "ReplicaSet": appsv1.SchemeGroupVersion,
}

// findOffspring fills in the view's children and pods, and brings the record of
// their controllers up to date.
func (p *pass) findOffspring(ctx context.Context) error {
	for _, source := range p.Store.Children {
		for _, child := range source.ClaimedBy(p.resource) {
			if store.OwnedBy(child, p.resource.UID) {
				p.include(child)
			}
		}
	}
	claimed := p.Store.Pods.ClaimedBy(p.resource)
	for _, pod := range claimed {
		if store.OwnedBy(pod, p.resource.UID) {
			p.include(pod)
		}
	}
	for _, pod := range claimed {
		if store.OwnedBy(pod, p.resource.UID) {
			continue
		}
		ours, err := p.descends(ctx, pod, engine.RoleOf(pod), 2)
		if err != nil {
			return err
		}
		if ours {
			p.view.Pods = append(p.view.Pods, pod.(*corev1.Pod))
		}
	}
	err := p.checkControllers(ctx)
	slices.SortFunc(p.view.Pods, byName)
	p.forgetSpentControllers()
	return err
}

// include adds an object that the resource owns to the view, and to the record if it makes pods.
func (p *pass) include(child client.Object) {
	if p.view.ByUID(child.GetUID()) != nil {
		return
	}
	if pod, ok := child.(*corev1.Pod); ok {
		p.view.Pods = append(p.view.Pods, pod)
	} else {
		p.view.Children = append(p.view.Children, child)
	}
	if children.IsController(child) && recorded(p.view.State, child.GetUID()) == nil {
		p.view.State.Controllers = append(p.view.State.Controllers, lifecycle.Controller{
			Role: engine.RoleOf(child), Kind: store.KindOf(child).Kind, Name: child.GetName(), UID: child.GetUID(),
		})
	}
}

// descends follows an object's controllers up to a recorded one. It looks up
// those that Berth did not make itself, such as a ReplicaSet, once each.
func (p *pass) descends(ctx context.Context, object metav1.Object, role string, lookUps int) (bool, error) {
	parent := metav1.GetControllerOfNoCopy(object)
	if parent == nil || p.strangers.Has(parent.UID) {
		return false, nil
	}
	if recorded(p.view.State, parent.UID) != nil {
		return true, nil
	}
	if lookUps == 0 {
		return false, nil
	}
	live, err := readController(ctx, p.writer, object)
	if err != nil {
		return false, err
	}
	direct := live != nil && store.OwnedBy(live, p.resource.UID)
	ours := direct
	if live != nil && !direct {
		if ours, err = p.descends(ctx, live, role, lookUps-1); err != nil {
			return false, err
		}
	}
	if ours {
		controller := lifecycle.Controller{Role: role, Kind: parent.Kind, Name: parent.Name, UID: parent.UID, Indirect: !direct}
		p.view.State.Controllers = append(p.view.State.Controllers, controller)
	} else {
		p.strangers.Insert(parent.UID)
	}
	return ours, nil
}

// readController returns nil if an object's controller is gone, or of a kind that cannot be ours.
func readController(ctx context.Context, api client.Reader, object metav1.Object) (*metav1.PartialObjectMetadata, error) {
	parent := metav1.GetControllerOfNoCopy(object)
	if parent == nil || controllerKinds[parent.Kind].String() != parent.APIVersion {
		return nil, nil
	}
	live := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: parent.APIVersion, Kind: parent.Kind}}
	err := api.Get(ctx, types.NamespacedName{Namespace: object.GetNamespace(), Name: parent.Name}, live)
	if err != nil || live.UID != parent.UID {
		return nil, client.IgnoreNotFound(err)
	}
	return live, nil
}

// checkControllers asks the API server where the caches may mislead: about a Pod
// or Job that seems lost, and on deletion, when an orphaned child still seems ours.
func (p *pass) checkControllers(ctx context.Context) error {
	for _, controller := range p.view.State.Controllers {
		if !p.inDoubt(controller) {
			continue
		}
		live := children.Empty(controllerKinds[controller.Kind].WithKind(controller.Kind))
		if err := p.writer.Get(ctx, types.NamespacedName{Namespace: p.resource.Namespace, Name: controller.Name}, live); client.IgnoreNotFound(err) != nil {
			return err
		}
		switch {
		case live.GetUID() != controller.UID:
			p.departed.Insert(controller.UID)
		case !store.OwnedBy(live, p.resource.UID):
			p.orphaned = p.deleting()
		case p.view.ByUID(controller.UID) == nil:
			p.include(live)
			p.view.Reached(p.view.Now.Add(uncachedPatience))
		}
	}
	p.deletionTakesChildren = p.deleting() && !p.orphaned
	return nil
}

// inDoubt asks about a cached controller once for each deletion. If it is orphaned
// later still, the version lock on its removal keeps it safe until the cache knows.
func (p *pass) inDoubt(controller lifecycle.Controller) bool {
	state, cached := p.view.State, p.view.ByUID(controller.UID) != nil
	switch {
	case controller.Indirect || p.departed.Has(controller.UID):
		return false
	case p.deleting():
		return !cached || !p.deletionTakesChildren
	}
	return !cached && runsOnce(controller) && state.Active() && state.Stop == nil
}

// forgetSpentControllers keeps the record short. The last Pod or Job of a role
// stays, as the proof that it has run.
func (p *pass) forgetSpentControllers() {
	all := p.view.State.Controllers
	var kept []lifecycle.Controller
	for i, controller := range all {
		superseded := slices.ContainsFunc(all[i+1:], func(later lifecycle.Controller) bool {
			return later.Role == controller.Role && later.Kind == controller.Kind
		})
		if !superseded || p.view.ByUID(controller.UID) != nil || p.hasPodsOf(controller.UID) {
			kept = append(kept, controller)
		}
	}
	p.view.State.Controllers = kept
}

func (f *facts) hasPodsOf(controller types.UID) bool {
	return slices.ContainsFunc(f.view.Pods, func(pod *corev1.Pod) bool { return store.OwnedBy(pod, controller) })
}

// owns reports whether a pod is the resource's, by the record alone.
func owns(resource types.UID, state *lifecycle.State, pod *corev1.Pod) bool {
	parent := metav1.GetControllerOfNoCopy(pod)
	return store.OwnedBy(pod, resource) || (parent != nil && recorded(state, parent.UID) != nil)
}

func recorded(state *lifecycle.State, uid types.UID) *lifecycle.Controller {
	if i := slices.IndexFunc(state.Controllers, func(c lifecycle.Controller) bool { return c.UID == uid }); i >= 0 {
		return &state.Controllers[i]
	}
	return nil
}

func runsOnce(controller lifecycle.Controller) bool {
	return controller.Kind == "Pod" || controller.Kind == "Job"
}
