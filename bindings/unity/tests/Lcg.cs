namespace Hariko.Tests
{
    /// <summary>The generator of tests/capi/scenes.c.</summary>
    internal struct Lcg
    {
        private uint seed;

        public Lcg(uint seed) => this.seed = seed;

        /// <summary>From 0 to below <c>limit</c>.</summary>
        public int Next(int limit)
        {
            seed = unchecked(seed * 1664525 + 1013904223);
            return (int)(seed >> 16) % limit;
        }
    }
}
