using System;
using System.Collections.Generic;

namespace Hariko
{
    public static class LooseIslands
    {
        /// <summary>
        /// Fills <c>loose</c> with the islands that should become bodies of their own: those that no anchor
        /// holds or, without anchors, all but the largest.
        /// </summary>
        public static void Find(Destructible solid, bool anchored, List<uint> loose)
        {
            Slice<IslandInfo> islands = solid.Islands();
            int largest = 0;
            for (int i = 1; i < islands.Length; ++i)
            {
                largest = islands[i].Area > islands[largest].Area ? i : largest;
            }
            loose.Clear();
            for (int i = 0; i < islands.Length; ++i)
            {
                if (anchored ? !islands[i].Held : i != largest)
                {
                    loose.Add(islands[i].Id);
                }
            }
            GC.KeepAlive(solid);
        }
    }
}
