namespace Hariko
{
    /// <summary>A component that draws with one stroke style.</summary>
    public abstract class BrushComponent : MeshComponent
    {
        public StrokeSettings style = new StrokeSettings();

        private readonly Pins pins = new Pins();
        private readonly MeshMirror<Vertex> mirror = new MeshMirror<Vertex>();

        protected Brush Brush { get; private set; }

        protected PagedMesh Batch { get; private set; }

        protected override void Rebuild()
        {
            using (pins)
            {
                Brush.SetStyle(style.ToStyle(pins));
            }
        }

        /// <summary>Shows what was drawn into <see cref="Batch"/>, and empties it.</summary>
        protected void ShowBatch()
        {
            mirror.Show(Batch);
            Batch.Clear();
            Output.Upload(mirror);
        }

        protected override void OnEnable()
        {
            base.OnEnable();
            Brush = Brush.Create();
            Batch = PagedMesh.Create(UnityConventions.FlatFormat);
        }

        protected override void OnDisable()
        {
            base.OnDisable();
            Brush?.Dispose();
            Batch?.Dispose();
        }
    }
}
