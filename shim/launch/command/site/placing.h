/* Which site a job runs at, and what that site adds to its plan. */
#pragma once

#include "shim/launch/command/site/sites.h"

/* Gives NULL for a job that runs here and names no site. What the plan has wins over the site. */
bool launch_place(LaunchPlan *plan, LaunchSites *sites, const LaunchSite **site, LinkError *error);
/* Adds the site's variables, but not over those that are there. */
void launch_add_site_variables(LaunchWords *variables, const LaunchSite *site);
